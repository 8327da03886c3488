/** The kinds of file that Rungs opens, with their extensions. */
export const EXTENSIONS = {
  txt: [".txt"],
  md: [".md", ".markdown"],
  docx: [".docx", ".dotx"],
  odt: [".odt"],
  pdf: [".pdf"],
  epub: [".epub"],
  html: [".html", ".htm", ".xhtml"],
  photo: [".jpg", ".jpeg", ".png", ".webp", ".bmp"],
};
export type Kind = keyof typeof EXTENSIONS;

export const PRINT_FORMATS = ["pdf", "docx", "html"] as const;
export type PrintFormat = (typeof PRINT_FORMATS)[number];

export const SAVE_FORMATS = [...PRINT_FORMATS, "md", "txt"] as const;
export type SaveFormat = (typeof SAVE_FORMATS)[number];

export const extensionOf = (name: string): string => /(?<=[^\\/])\.[^.\\/]+$/.exec(name)?.[0].toLowerCase() ?? "";

export const kindNamed = (name: string): Kind | undefined =>
  (Object.keys(EXTENSIONS) as Kind[]).find((kind) => EXTENSIONS[kind].includes(extensionOf(name)));

/** Whether a file in a folder is one to read: no pictures, hidden files, Word's lock files or a saved page's parts. */
export const isDocumentIn = (path: string): boolean =>
  ((kindNamed(path) ?? "photo") !== "photo" || /\.(?:doc|rtf)$/i.test(path)) &&
  !/(?:^|[\\/])(?:\.|~\$)|_files[\\/]/.test(path);
