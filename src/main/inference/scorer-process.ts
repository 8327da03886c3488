import { serve } from "./child.ts";
import { localScorer } from "./scorer.ts";

serve(localScorer());
