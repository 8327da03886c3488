import { type DependencyList, useEffect, useState } from "react";

/** The latest answer to a question that is asked again whenever `inputs` change. Undefined until the first has come. */
export function useAnswer<Answer>(ask: () => Promise<Answer> | undefined, inputs: DependencyList): Answer | undefined {
  const [answer, setAnswer] = useState<Answer>();
  useEffect(() => {
    let current = true;
    ask()?.then((value) => current && setAnswer(value));
    return () => {
      current = false;
    };
    // biome-ignore lint/correctness/useExhaustiveDependencies: the caller names what `ask` depends on
  }, inputs);
  return answer;
}
