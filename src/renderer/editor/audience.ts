import { useMemo } from "react";
import type { Audience } from "../../core/phrases/marked.ts";
import { fold } from "../../core/text/word.ts";
import { useGroup } from "../state/app.ts";
import { type Session, useSession } from "../state/session.ts";

/** The document's keep-terms with the chosen class's. */
export function useTerms(session: Session): string[] {
  const [{ keep }, shared] = [useSession(session, "keep"), useGroup("keep")];
  return useMemo(() => [...keep, ...shared], [keep, shared]);
}

/** Who the highlights are for. Kept terms count as known. */
export function useAudience(session: Session): Audience {
  const [{ target, dismissed }, known, terms] = [
    useSession(session, "target", "dismissed"),
    useGroup("known"),
    useTerms(session),
  ];
  return useMemo(
    () => ({ target, known: new Set([...known, ...terms.map(fold)]), dismissed: new Set(dismissed) }),
    [target, known, terms, dismissed],
  );
}
