import { randomBytes, timingSafeEqual } from "node:crypto";
import { once } from "node:events";
import { createServer, type IncomingMessage } from "node:http";
import type { AddressInfo } from "node:net";
import sirv from "sirv";
import { WebSocketServer } from "ws";
import type { Engine } from "../engine/engine.ts";
import { built } from "../paths.ts";

/** The largest file, in base64, with room to spare. */
const LARGEST_MESSAGE = 150 * 2 ** 20;
const HEADERS = {
  "referrer-policy": "no-referrer",
  "x-content-type-options": "nosniff",
  "x-frame-options": "DENY",
  "cache-control": "no-store",
};

/**
 * Serves the app on loopback, at a random port, under a secret path. Other users of the computer lack the secret, and web pages
 * fail the Host or Origin check.
 */
export async function serveToBrowser(engine: Engine): Promise<{ address: string } & Disposable> {
  const base = Buffer.from(`/${randomBytes(24).toString("hex")}/`);
  const files = sirv(built("renderer"));
  const server = createServer();
  await once(server.listen(0, "127.0.0.1"), "listening");
  const host = `127.0.0.1:${(server.address() as AddressInfo).port}`;

  function isAllowed({ url = "", headers }: IncomingMessage): boolean {
    const given = Buffer.alloc(base.length);
    given.write(url);
    return (
      timingSafeEqual(given, base) && headers.host === host && (headers.origin ?? `http://${host}`) === `http://${host}`
    );
  }

  server.on("request", (request, response) => {
    response.setHeaders(new Map(Object.entries(HEADERS)));
    if (!isAllowed(request))
      return void response.writeHead(403).end("Use the address that Rungs printed when it started.");
    request.url = request.url?.slice(base.length - 1);
    files(request, response);
  });

  const sockets = new WebSocketServer({
    server,
    maxPayload: LARGEST_MESSAGE,
    verifyClient: ({ req }: { req: IncomingMessage }) => isAllowed(req),
  });
  sockets.on("connection", (socket) => {
    const detach = engine.attach({
      post: (message) => socket.send(message, () => {}),
      on: (listener) => socket.on("message", (data) => listener(String(data))),
    });
    socket.on("close", detach).on("error", () => socket.terminate());
  });

  return {
    address: `http://${host}${base}`,
    [Symbol.dispose]() {
      for (const socket of sockets.clients) socket.terminate();
      server.close().closeAllConnections();
    },
  };
}
