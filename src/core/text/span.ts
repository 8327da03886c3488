/** A stretch of a string: UTF-16 offsets, end-exclusive. */
export interface Span {
  start: number;
  end: number;
}

export const sliceOf = (text: string, span: Span): string => text.slice(span.start, span.end);

export const overlaps = (a: Span, b: Span): boolean => a.start < b.end && b.start < a.end;

export const contains = (outer: Span, inner: Span): boolean => outer.start <= inner.start && inner.end <= outer.end;

export const shifted = <T extends Span>(span: T, by: number): T => ({
  ...span,
  start: span.start + by,
  end: span.end + by,
});

export const spanOfMatch = (match: RegExpExecArray): Span => ({
  start: match.index,
  end: match.index + match[0].length,
});

/** Every match of a global pattern. */
export const spansOf = (text: string, pattern: RegExp): Span[] => Array.from(text.matchAll(pattern), spanOfMatch);
