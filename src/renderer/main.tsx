import "@mantine/core/styles.css";
import "@mantine/notifications/styles.css";
import "./styles.css";
import { MantineProvider } from "@mantine/core";
import { Notifications } from "@mantine/notifications";
import { createRoot } from "react-dom/client";
import { App } from "./app.tsx";
import { showError } from "./error.ts";
import { start } from "./state/app.ts";

// An action that fails needs no handler of its own: the engine's messages are written for the user.
addEventListener("unhandledrejection", (event) => showError(event.reason));

createRoot(document.getElementById("root") as HTMLElement).render(
  <MantineProvider defaultColorScheme="auto" theme={{ primaryColor: "indigo", primaryShade: 8, defaultRadius: "md" }}>
    <Notifications position="bottom-center" />
    <App />
  </MantineProvider>,
);
start();
