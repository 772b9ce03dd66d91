/** Why a text is held. `start` and `end` index the original text, so the match can be highlighted. */
export interface Finding {
  rule: string;
  reason: string;
  start: number;
  end: number;
}

/** Gives at most one finding a rule, in the order of the text. None means that the text passes. */
export type Screen = (text: string) => Finding[];
