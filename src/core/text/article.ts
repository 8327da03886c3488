const VOWEL_SOUND = /^(?:hour|honest|hono|heir|(?!uni(?![mn])|us[eu]|ut[ei]|eu|on(?:e\b|ce))[aeiou])/i;

/** "a" or "an", for an ordinary word. Not for initials or numbers. */
export const articleFor = (word: string): string => (VOWEL_SOUND.test(word) ? "an" : "a");
