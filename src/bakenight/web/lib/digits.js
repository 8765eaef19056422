const DIGIT = /\p{Nd}/u;

/**
 * The text with every script's digits as 0 to 9, as an Arabic, Hindi or Chinese keyboard needs.
 * @param {string} text
 */
export function plainDigits(text) {
  return text.replace(/\p{Nd}/gu, (digit) => {
    // Unicode keeps each script's digits in an unbroken run, from zero to nine.
    const code = Number(digit.codePointAt(0));
    let before = 0;
    while (DIGIT.test(String.fromCodePoint(code - before - 1))) before += 1;
    return String(before % 10);
  });
}
