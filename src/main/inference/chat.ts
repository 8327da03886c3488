import { type ChatHistoryItem, type LlamaModel, resolveChatWrapper, type Token } from "node-llama-cpp";
import type { Prompt } from "../../core/ports.ts";

/** A prompt in tokens. `prefix` is the part that does not depend on the input. */
export interface Tokenized {
  prefix: Token[];
  tokens: Token[];
}

/** Returns a function that lays prompts out in the model's own chat format, with thinking off. Text never becomes a control token. */
export function chatFormat(model: LlamaModel): (prompt: Pick<Prompt, "system" | "examples" | "input">) => Tokenized {
  const wrapper = resolveChatWrapper(model, {
    warningLogs: false,
    customWrapperSettings: { gemma4: { reasoning: false }, qwen: { thoughts: "discourage" } },
  });
  return ({ system, examples, input }) => {
    const tokenize = (question: string): Token[] => {
      const turns = [...examples, [question]].flatMap(([text, ...response]): ChatHistoryItem[] => [
        { type: "user", text },
        { type: "model", response },
      ]);
      const { contextText } = wrapper.generateContextState({
        chatHistory: [{ type: "system", text: system }, ...turns],
      });
      return contextText.tokenize(model.tokenizer);
    };
    const [tokens, one, other] = [input, "A", "1"].map(tokenize);
    return {
      tokens,
      prefix: tokens.slice(
        0,
        tokens.findIndex((token, i) => token !== one[i] || token !== other[i]),
      ),
    };
  };
}
