import { checkSize } from "../core/document/limits.ts";

/** A file that the user chose, as the engine takes it. */
export async function upload(file: File, name = file.name): Promise<{ name: string; base64: string }> {
  checkSize(file.size);
  const reader = new FileReader();
  await new Promise((resolve, reject) => {
    reader.onload = resolve;
    reader.onerror = () => reject("This could not be read. If it is a folder, use “Grade a folder” in the Library.");
    reader.readAsDataURL(file);
  });
  return { name, base64: String(reader.result).split(",")[1] ?? "" };
}

export const bytesOf = (base64: string): Uint8Array<ArrayBuffer> =>
  Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0));

/** Offers a file from the engine for saving. The host asks where, and before it replaces anything. */
export function download(name: string, extension: string, base64: string): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([bytesOf(base64)]));
  link.download = `${name.replace(/[\\/:*?"<>|…]/g, "")}.${extension}`;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** Resolves with nothing if the user cancels. */
export function chooseFiles(
  options: Partial<Pick<HTMLInputElement, "accept" | "multiple" | "webkitdirectory">>,
): Promise<File[]> {
  const input = Object.assign(document.createElement("input"), { type: "file", ...options });
  return new Promise((resolve) => {
    for (const type of ["change", "cancel"]) input.addEventListener(type, () => resolve([...(input.files ?? [])]));
    input.click();
  });
}
