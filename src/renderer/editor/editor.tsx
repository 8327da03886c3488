import { Placeholder } from "@tiptap/extensions";
import { EditorContent, useEditor } from "@tiptap/react";
import { type ReactNode, useEffect, useMemo } from "react";
import { useStore } from "zustand";
import { blocksOf } from "../../core/document/block.ts";
import { fold } from "../../core/text/word.ts";
import { useApp } from "../state/app.ts";
import type { Session } from "../state/session.ts";
import { extensions } from "./extensions.ts";
import { Marker } from "./marker.ts";
import { Marks } from "./marks.ts";
import { Reason } from "./reason.tsx";

const EXTENSIONS = [...extensions, Marks, Placeholder.configure({ placeholder: "Type or paste a text here." })];
const PROPS = {
  attributes: {
    class: "page",
    role: "textbox",
    "aria-label": "Original text",
    "aria-multiline": "true",
    spellcheck: "false",
  },
};

/** The original. It stays mounted while hidden, so that its undo history and scroll position last. */
export function Editor({ session, hidden }: { session: Session; hidden: boolean }): ReactNode {
  const target = useStore(session.store, (state) => state.target);
  const genre = useStore(session.store, (state) => state.genre);
  const keep = useStore(session.store, (state) => state.keep);
  const known = useApp((state) => state.settings?.known);
  const readers = useMemo(
    () => ({ target, known: new Set([...(known ?? []), ...keep.map(fold)]) }),
    [target, known, keep],
  );
  const content = useMemo(() => session.store.getState().doc, [session]);
  const autofocus = useMemo(() => !blocksOf(content).length, [content]);
  const editor = useEditor({ extensions: EXTENSIONS, editorProps: PROPS, content, autofocus }, [session]);
  const marker = useMemo(() => new Marker(editor, session), [editor, session]);

  useEffect(() => {
    const changed = (): void => {
      const { doc } = editor.state;
      session.edited(() => doc.toJSON());
      marker.typed();
    };
    editor.on("update", changed);
    return () => void editor.off("update", changed);
  }, [editor, marker, session]);
  useEffect(() => marker.show({ readers, genre, hidden }), [marker, readers, genre, hidden]);

  return (
    <div className="sheet" hidden={hidden} onScroll={() => marker.refresh()}>
      <EditorContent editor={editor} />
      <Reason editor={editor} session={session} />
    </div>
  );
}
