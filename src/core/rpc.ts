import { type BirpcReturn, createBirpc } from "birpc";
import { type Channel, EVENT_NAMES } from "./api.ts";
import { messageOf } from "./problem.ts";

/** Joins one end of a channel. An error crosses it as its message for the user. */
export function connect<Remote extends object>(local: object, channel: Channel): BirpcReturn<Remote, object> {
  return createBirpc<Remote, object>(local, {
    post: (message) => channel.post(message),
    on: (listener) => channel.on(listener),
    serialize: (message) => JSON.stringify(message.e ? { ...message, e: messageOf(message.e) } : message),
    deserialize: JSON.parse,
    eventNames: EVENT_NAMES as (keyof Remote)[],
    timeout: -1,
  });
}
