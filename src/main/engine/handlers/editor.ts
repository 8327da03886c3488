import type { Api } from "../../../core/api.ts";
import { choicesFor } from "../../../core/phrases/choice.ts";
import { dictionary } from "../../dictionary/dictionary.ts";
import type { Parts } from "../parts.ts";

/** The open document's text and scores. */
export const editorHandlers = ({ database, documents, versions, attachments, scores, scorer }: Parts) =>
  ({
    openDocument: async (id) => ({
      ...documents.get(id),
      versions: versions.list(id),
      suggestions: versions.suggestions(id),
    }),
    saveDocument: async ({ id, revision, doc }) =>
      database
        .transaction(() => {
          const saved = documents.save(id, revision, doc);
          attachments.adoptPictures(saved.id, JSON.stringify(doc));
          return saved;
        })
        .immediate(),
    configureDocument: async ({ id, ...choices }) => documents.configure(id, choices),
    async readPasted({ documentId, html }) {
      const { doc, pictures } = (await import("../../formats/html/paste.ts")).readPasted(html);
      attachments.addPictures(documentId, pictures);
      return doc;
    },
    async picture(name) {
      const picture = attachments.picture(name);
      return picture ? `data:${picture.type};base64,${Buffer.from(picture.bytes).toString("base64")}` : null;
    },
    read: ({ documentId, texts }) => scores.read(documentId, texts),
    readPassages: ({ documentId, texts }) => scores.readPassages(documentId, texts),
    phrases: ({ documentId, texts }) => scores.phrases(documentId, texts),
    choices: ({ sentence, ...span }) => choicesFor(scorer, sentence, span),
    lookUp: async ({ word, sentence }) => (await dictionary.define(word, sentence)) ?? null,
  }) satisfies Partial<Api>;
