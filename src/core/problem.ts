/** A failure whose message is written for the user: it names the cause and says what to do. */
export class Problem extends Error {
  override name = "Problem";
}

const DISK_FULL = "The disk is full. Free some space, then try again.";
const READ_ONLY = "Rungs is not allowed to use this file or folder. Check its permissions, or choose another.";
const DAMAGED =
  "The library file is damaged. Start the Rungs app: it will put the file aside and offer its last backup.";
const BY_CODE: Record<string, string> = {
  ENOSPC: DISK_FULL,
  EDQUOT: DISK_FULL,
  SQLITE_FULL: DISK_FULL,
  SQLITE_IOERR_WRITE: DISK_FULL,
  SQLITE_IOERR_SHMSIZE: DISK_FULL,
  EACCES: READ_ONLY,
  EPERM: READ_ONLY,
  EROFS: READ_ONLY,
  SQLITE_READONLY: READ_ONLY,
  SQLITE_CANTOPEN: READ_ONLY,
  SQLITE_BUSY: "Another program is using the library. Wait a moment, then try again.",
  SQLITE_CORRUPT: DAMAGED,
  SQLITE_NOTADB: DAMAGED,
  ENOENT: "There is no such file or folder. Check the name.",
  ENOTDIR: "There is no such file or folder. Check the name.",
  EEXIST: "There is already a file of this name. Choose another.",
  EISDIR: "This is a folder, where a file is needed.",
};

/** What to tell the user about anything that was thrown. */
export function messageOf(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  const code = String((error as { code?: string }).code);
  return BY_CODE[code] ?? BY_CODE[code.replace(/_[A-Z]+$/, "")] ?? error.message;
}

export const isDamage = (error: unknown): boolean => messageOf(error) === DAMAGED;

/** For `catch`: throws the error again, with the name of the file that it is about. */
export const about =
  (name: string) =>
  (error: unknown): never => {
    throw new Problem(`${name}: ${messageOf(error)}`);
  };
