import { Extension } from "@tiptap/core";
import { Placeholder } from "@tiptap/extensions";
import { EditorContent, useEditor } from "@tiptap/react";
import { search } from "prosemirror-search";
import { type ReactNode, useEffect, useMemo } from "react";
import { type Session, useSession } from "../state/session.ts";
import { useAudience } from "./audience.ts";
import { extensions } from "./extensions.ts";
import { Find } from "./find.tsx";
import { jsonOf } from "./json.ts";
import { Marker } from "./marker.ts";
import { Marks } from "./marks.ts";
import { Moves } from "./moves.ts";
import { pasting } from "./paste.ts";
import { Reason } from "./reason.tsx";
import { SelectionBar } from "./selection.tsx";

const EXTENSIONS = [
  ...extensions,
  Marks,
  Moves,
  Placeholder.configure({ placeholder: "Type or paste a text here, or drop a file anywhere in the window." }),
  Extension.create({ name: "search", addProseMirrorPlugins: () => [search()] }),
];
const ATTRIBUTES = {
  class: "page",
  role: "textbox",
  "aria-label": "Original text",
  "aria-multiline": "true",
  spellcheck: "false",
};

/** The original. It stays mounted while hidden, so that its undo history and scroll position last. */
export function Editor({ session, hidden }: { session: Session; hidden: boolean }): ReactNode {
  const { genre } = useSession(session, "genre");
  const readers = useAudience(session);
  const options = useMemo(() => {
    const { doc } = session.store.getState();
    const editorProps = { attributes: ATTRIBUTES, ...pasting(() => session.id) };
    return {
      extensions: EXTENSIONS,
      editorProps,
      content: doc,
      autofocus: !doc.content?.some((block) => block.content?.length),
    };
  }, [session]);
  const editor = useEditor(options, [session]);
  const marker = useMemo(() => new Marker(editor, session), [editor, session]);

  useEffect(() => {
    const changed = (): void => {
      const { doc } = editor.state;
      session.edited(() => jsonOf(doc));
      marker.typed();
    };
    session.store.setState({ editor });
    editor.on("update", changed);
    return () => void editor.off("update", changed);
  }, [editor, marker, session]);
  useEffect(() => marker.show({ readers, genre, hidden }), [marker, readers, genre, hidden]);

  return (
    <div className="sheet" hidden={hidden} onScroll={() => marker.refresh()}>
      <Find editor={editor} session={session} />
      <EditorContent editor={editor} />
      <Reason editor={editor} session={session} />
      {!hidden && <SelectionBar editor={editor} session={session} />}
    </div>
  );
}
