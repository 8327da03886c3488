import { Subscript } from "@tiptap/extension-subscript";
import { Superscript } from "@tiptap/extension-superscript";
import { TableKit } from "@tiptap/extension-table";
import { UniqueID } from "@tiptap/extension-unique-id";
import { StarterKit } from "@tiptap/starter-kit";
import { nodes } from "./nodes.ts";

/** The document's schema. Subscript gives up its key, which opens the settings. */
export const extensions = [
  StarterKit.configure({ link: { openOnClick: false, autolink: false }, trailingNode: false }),
  TableKit,
  Subscript.extend({ addKeyboardShortcuts: () => ({}) }),
  Superscript,
  ...nodes,
  UniqueID.configure({ types: ["paragraph", "heading"] }),
];
