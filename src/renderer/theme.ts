import { type CSSVariablesResolver, createTheme } from "@mantine/core";

const closable = { defaultProps: { closeButtonProps: { "aria-label": "Close" } } };

export const theme = createTheme({
  primaryColor: "indigo",
  primaryShade: 8,
  defaultRadius: "md",
  respectReducedMotion: true,
  components: {
    Modal: { ...closable, styles: { title: { fontWeight: 700 } } },
    Notification: closable,
    Select: { defaultProps: { allowDeselect: false } },
    Menu: { defaultProps: { shadow: "md", withInitialFocusPlaceholder: false } },
  },
});

const QUIET = { "--mantine-color-dimmed": "var(--quiet)", "--mantine-color-placeholder": "var(--quiet)" };

/** Mantine's own greys and tints are too faint to read. */
export const variables: CSSVariablesResolver = () => ({
  variables: {},
  light: {
    ...QUIET,
    "--mantine-color-indigo-light-color": "#263a9e",
    "--mantine-color-teal-light-color": "#06573f",
    "--mantine-color-orange-light-color": "#8f3405",
    "--mantine-color-red-light-color": "#a11d1d",
  },
  dark: { ...QUIET, "--mantine-color-anchor": "var(--mantine-color-indigo-3)" },
});
