import { Fragment, type ReactNode } from "react";
import { editsBetween } from "../../core/text/diff.ts";

/** The original with what goes struck out, and what comes underlined. */
export function Difference({ before, after }: { before: string; after: string }): ReactNode {
  const edits = editsBetween(before, after);
  return (
    <>
      {edits.map((edit, i) => (
        <Fragment key={edit.start}>
          {before.slice(edits[i - 1]?.end ?? 0, edit.start)}
          {edit.end > edit.start && <del>{before.slice(edit.start, edit.end)}</del>}
          {edit.text && <ins>{edit.text}</ins>}
        </Fragment>
      ))}
      {before.slice(edits.at(-1)?.end ?? 0)}
    </>
  );
}
