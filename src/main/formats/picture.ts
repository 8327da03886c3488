import { hash } from "node:crypto";
import type { Contents, Picture } from "../../core/document/contents.ts";

/** Adds a picture under a name made from its bytes, and returns the name. */
export function addPicture(pictures: Contents["pictures"], picture: Picture): string {
  const name = hash("sha256", picture.bytes, "base64url");
  pictures.set(name, picture);
  return name;
}
