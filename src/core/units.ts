/** "2.6 GB", "145 MB". */
export const sizeLabel = (bytes: number): string =>
  bytes >= 1e9 ? `${(bytes / 1e9).toFixed(1)} GB` : `${Math.ceil(bytes / 1e6)} MB`;

export const timeLeftLabel = (seconds: number): string =>
  seconds < 55
    ? `about ${Math.max(5, Math.round(seconds / 5) * 5)} seconds left`
    : `about ${plural(Math.round(seconds / 60), "minute")} left`;

/** "1 fact", "3 facts". */
export const plural = (count: number, noun: string): string =>
  `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** Memory is sold in powers of two. */
export const memoryLabel = (bytes: number): string => `${Math.round(bytes / 2 ** 30)} GB`;

/** "4 Jan 2027, 14:30", in the computer's own style. */
export const dateLabel = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" }).format;
