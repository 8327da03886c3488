import { localPaper, type Paper } from "../../core/print/paper.ts";

export interface PaperOptions {
  paper?: Paper["size"];
  largePrint?: boolean;
  dyslexia?: boolean;
}

export const paperFrom = ({
  paper = localPaper().size,
  largePrint = false,
  dyslexia = false,
}: PaperOptions): Paper => ({
  size: paper,
  largePrint,
  dyslexiaFriendly: dyslexia,
});
