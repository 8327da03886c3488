import { z } from "zod";
import type { Target } from "../levels/target.ts";

/** A comprehension question, tied to the sentence of the original that answers it. */
export const questionSchema = z.object({
  id: z.string().min(1),
  blockId: z.string(),
  sentence: z.string(),
  question: z.string(),
  answer: z.string(),
});
export type Question = z.infer<typeof questionSchema>;

/** What became of a question's sentence in one version. A null target is the original. */
export interface Tie {
  target: Target | null;
  sentence: string;
  answers: boolean;
}

export interface TiedQuestion extends Question {
  ties: Tie[];
}
