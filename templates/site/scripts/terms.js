// Words as the search compares them: without case or accents.
{
  const LETTERS = { ß: "ss", æ: "ae", œ: "oe", ø: "o", ł: "l", đ: "d", ð: "d", þ: "th", ı: "i", ς: "σ" };
  // Scripts that are written without spaces are searched a character at a time.
  const WORD = /[\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff]|(?:(?![\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff])[\p{L}\p{N}\p{M}])+/gu;
  const isPlain = (text) => !/[^\0-\x7f\u2010-\u2027\u2212×]/.test(text);

  const fold = (text) =>
    isPlain(text)
      ? text.toLowerCase()
      : text
          .normalize("NFKD")
          .toLowerCase()
          .replace(/[\u0300-\u036f]/g, "")
          .replace(/[ßæœøłđðþıς]/g, (letter) => LETTERS[letter])
          .normalize("NFC");

  sheetgen.terms = {
    fold,
    of: (text) => fold(text).match(isPlain(text) ? /[a-z\d]+/g : WORD) ?? [],

    /** Each match in `text` of a word that folds to one of `wanted`. */
    *within(text, wanted) {
      for (const word of text.matchAll(WORD)) if (wanted.includes(fold(word[0]))) yield word;
    },
  };
}
