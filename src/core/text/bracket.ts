/** Round brackets, which may hold one more pair, and square ones, with what is in them. */
export const BRACKETS = /\((?:[^()]|\([^()]*\))*\)|\[[^[\]]*\]/g;
