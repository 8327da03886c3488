import "@mantine/core/styles.css";
import "@mantine/notifications/styles.css";
import "./styles/window.css";
import "./styles/page.css";
import "./styles/level.css";
import "./styles/version.css";
import { createRoot } from "react-dom/client";
import { App } from "./app.tsx";
import { showError } from "./error.ts";
import { start } from "./state/app.ts";

// An action that fails needs no handler of its own: the engine's messages are written for the user.
addEventListener("unhandledrejection", (event) => showError(event.reason));

createRoot(document.getElementById("root") as HTMLElement).render(<App />);
start();
