import type { Api, Channel, Desktop, Events } from "../core/api.ts";

import { connect } from "../core/rpc.ts";

export const desktop = (globalThis as { desktop?: Desktop }).desktop;

const GONE = "Rungs is no longer running. Copy any unsaved text, then start Rungs again.";

function socketChannel(): Channel {
  const socket = new WebSocket(location.href.replace(/^http/, "ws").replace(/[?#].*/, ""));
  const opened = new Promise((resolve) => socket.addEventListener("open", resolve));
  socket.addEventListener("close", () => engine.$rejectPendingCalls(({ reject }) => reject(GONE)));
  return {
    async post(message) {
      if (socket.readyState > WebSocket.OPEN) throw GONE;
      await opened;
      socket.send(message);
    },
    on: (listener) => socket.addEventListener("message", (event) => listener(event.data)),
  };
}

/** Set these to hear from the engine. */
export const listeners: Events = { job() {}, revised() {}, opened() {} };

export const engine = connect<Api>(listeners, desktop ?? socketChannel());
