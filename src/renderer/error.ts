import { notifications } from "@mantine/notifications";
import { messageOf } from "../core/problem.ts";

/** Stays until it is closed. The same message shows once. */
export function showError(error: unknown): void {
  const message = messageOf(error);
  notifications.show({
    id: message,
    message,
    color: "red",
    autoClose: false,
    withBorder: true,
  });
}
