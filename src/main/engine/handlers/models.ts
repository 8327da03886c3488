import type { Api } from "../../../core/api.ts";
import { Problem } from "../../../core/problem.ts";
import { decode } from "../../formats/file.ts";
import { parseWordList } from "../../formats/word-list.ts";
import { catalogueFor } from "../../models/catalogue.ts";
import type { Parts } from "../parts.ts";
import { readSettings, writeSettings } from "../settings.ts";

export const modelHandlers = ({ models, jobs, local }: Parts) =>
  ({
    listModels: () => models.list(),
    async catalogue() {
      const hardware = await local.hardware();
      return { hardware, models: catalogueFor(hardware) };
    },
    downloadModel: async (model) =>
      jobs.list().find(({ about }) => about.kind === "download" && about.model === model) ??
      jobs.start({ kind: "download", model }, (report, signal) => models.download(model, report, signal)),
    addModels: (path) => models.add(path),
    async removeModel(name) {
      if (jobs.list().some((job) => job.about.kind !== "download"))
        throw new Problem("A model is at work. Remove it when that is done.");
      await local.stop();
      models.remove(name);
    },
    selectModel: async ({ name, selected }) => models.select(name, selected),
    listJobs: async () => jobs.list(),
    cancelJob: (id) => jobs.cancel((job) => job.id === id),
  }) satisfies Partial<Api>;

export const settingsHandlers = ({ database, jobs }: Parts) =>
  ({
    getSettings: async () => readSettings(database),
    async setSettings(changes) {
      const leavesServer = changes.useServer === false && readSettings(database).useServer;
      writeSettings(database, changes);
      if (leavesServer) await jobs.cancel(({ about }) => about.kind !== "download");
      return readSettings(database);
    },
    readWordList: async ({ base64 }) => parseWordList(decode(Buffer.from(base64, "base64"))),
  }) satisfies Partial<Api>;
