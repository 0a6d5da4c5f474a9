// Typed play in each language, whose catalogs come on standard input.
import assert from "node:assert/strict";
import { json } from "node:stream/consumers";
import { Worker, isMainThread, workerData } from "node:worker_threads";

const ROOT = "../../frontend/static/frontend";

// Modules read their catalog once, so each language gets a thread.
if (isMainThread)
  for (const [lang, catalog] of Object.entries(await json(process.stdin)))
    await new Promise((resolve, reject) =>
      new Worker(new URL(import.meta.url), { workerData: { lang, catalog } })
        .on("exit", resolve)
        .on("error", (error) => reject(new Error(lang, { cause: error }))),
    ).then(() => console.log(lang));
else {
  const { lang, catalog } = workerData;
  globalThis.document = {
    documentElement: { lang, dataset: {} },
    getElementById: () => ({ textContent: JSON.stringify(catalog) }),
  };
  const { Reader } = await import(`${ROOT}/typed/reading.js`);
  const { WORDS, EXAMPLES } = await import(`${ROOT}/typed/words.js`);
  const reader = new Reader(WORDS);
  const reads = (line, command) => assert.deepEqual([line, reader.read(line)], [line, command]);

  everyWordMeansItself(WORDS, EXAMPLES, reads);
  if (lang === "en") await inEnglish(reader, reads);
  if (lang === "de") assert.match(reader.read("7k").problem, /./);
  if (lang === "fa") reads("۷♥ ۳", { from: "7H", to: "t3" });
  if (lang === "ja") reads("７♥　３", { from: "7H", to: "t3" });
}

function everyWordMeansItself({ cards, suits, commands }, examples, reads) {
  const { filler, column, ...rest } = commands;
  reads(`${examples.card} ${examples.other}`, { from: "7H", to: "8S" });
  for (const [card, name] of Object.entries(cards)) {
    const mark = card[0].replace("T", "10");
    reads(name, { from: card });
    reads(`${name} ${commands.up[0]}`, { from: card, to: "f" });
    reads(`${cards["2D"]} ${name}`, { from: "2D", to: card });
    for (const suit of suits[card[1]]) reads(`${mark} ${suit} 4`, { from: card, to: "t4" });
  }
  for (const word of column) reads(`${word} 3`, { question: "t3" });
  for (const word of filler)
    reads(`${cards["9C"]} ${word} ${column[0]} 2`, { from: "9C", to: "t2" });
  for (const word of filler) reads(`3 ${word} 5`, { from: "t3", to: "t5" });
  for (const [name, words] of Object.entries(rest)) {
    const isQuestion = ["table", "top", "moves", "waste"].includes(name);
    for (const word of words) reads(word, isQuestion ? { question: name } : { word: name });
  }
}

async function inEnglish(reader, reads) {
  const { parsePosition } = await import(`${ROOT}/engine/notation.js`);
  const { answer } = await import(`${ROOT}/typed/answers.js`);
  const { moveFor } = await import(`${ROOT}/typed/moves.js`);
  for (const line of [
    "7h 8s",
    " 7H>8S ",
    "7h8s",
    "7♥️, 8♠.",
    "7 of hearts onto the eight of spades",
  ])
    reads(line, { from: "7H", to: "8S" });
  reads("Th 3", { from: "TH", to: "t3" });
  reads("?", { word: "help" });
  for (const line of ["8", "11h", "35", "7h 8s 9d", "draw 7h", "7x", "a ".repeat(100)])
    assert.ok(reader.read(line).problem, line);

  const columns = ["AH4D:9S8H7C", ":TD", ":", "5D:KS", ":8D", ":KH", ":3C"].join("/");
  const position = parsePosition(`QC/6S5H6D/2,0,0,0/${columns}`, { draw: 3 });
  const typed = (line) => Object.values(moveFor(position, reader.read(line)))[0];
  assert.deepEqual(["1 2", "1 5", "7c 8d", "waste 1", "3c 2c", "7 up"].map(typed), [
    "9S>t2",
    "7C>t5",
    "7C>t5",
    "6D>t1",
    "3C>f",
    "3C>f",
  ]);
  assert.deepEqual(["2c", "3 1", "7c 8h", "6d 2c"].map(typed), [
    "That card has nowhere to go.",
    "Column 3 is empty.",
    "Not at the end of a column: eight of hearts.",
    "Not at the end of a column: two of clubs.",
  ]);
  const top = "On the waste: six of diamonds. Under it: five of hearts and six of spades.";
  assert.equal(answer(position, "top"), `Stock: 1 card. ${top} Foundations: two of clubs.`);
  assert.equal(
    answer(position, "table"),
    "1: nine of spades down to seven of clubs, 2 hidden. 2: ten of diamonds. 3: empty. " +
      "4: king of spades, 1 hidden. 5: eight of diamonds. 6: king of hearts. 7: three of clubs. " +
      `${top} Foundations: two of clubs. Stock: 1 card.`,
  );
  assert.deepEqual(
    answer(position, "moves")
      .split(/[:,.] (?:and )?/)
      .sort(),
    [
      "Possible",
      "You can draw.",
      "king of spades to column 3",
      "nine of spades to column 2",
      "seven of clubs to column 5",
      "six of diamonds to column 1",
      "three of clubs to its foundation",
    ],
  );
}
