/** The lab's example tables, cut from the vega-datasets package at build time. */

import { MODULES, readText } from "./files.js";

/** @typedef {(string | number | null)[]} Row */

/** The rows of a CSV file under its header. A quoted cell keeps its quotes. */
const csvRows = (/** @type {string} */ text) =>
  text
    .trim()
    .split(/\r?\n/)
    .slice(1)
    .map((line) => line.match(/"[^"]*"|[^,]+/g) ?? []);

/** @type {{file: string, title: string, summary: string, resource: string, credit: string, changes: string, rows(text: string): Row[]}[]} */
const RECIPES = [
  {
    file: "countries.csv",
    title: "Wealth and health",
    summary: "One feature: life expectancy against income, country by country.",
    resource: "gapminder-health-income.csv",
    credit: "Gapminder Foundation",
    changes: "Three columns are kept, and renamed.",
    rows: (text) => [
      ["Country", "Income per person ($)", "Life expectancy"],
      ...csvRows(text).map((cells) => cells.slice(0, 3)),
    ],
  },
  {
    file: "seattle.csv",
    title: "A year in Seattle",
    summary: "Two features: the usual temperature, by day and by hour.",
    resource: "seattle-weather-hourly-normals.csv",
    credit: "NOAA",
    changes: "Every eleventh hour is kept, with its date as a day of the year and an hour.",
    rows: (text) => [
      ["Day of the year", "Hour", "Temperature (°C)"],
      ...csvRows(text)
        .filter((_, row) => row % 11 === 0)
        .map(([date, , temperature]) => [
          1 + (Date.parse(date.slice(0, 10)) - Date.parse(date.slice(0, 4))) / 86_400_000,
          Number(date.slice(11, 13)),
          temperature,
        ]),
    ],
  },
  {
    file: "penguins.csv",
    title: "Palmer penguins",
    summary: "Several features, with categories and gaps: what a penguin weighs.",
    resource: "penguins.json",
    credit: "Kristen Gorman and Palmer Station Antarctica LTER",
    changes: "Written as CSV, with the body mass last.",
    rows(text) {
      /** @type {Record<string, Row[0]>[]} */
      const birds = JSON.parse(text);
      const mass = "Body Mass (g)";
      const names = [...Object.keys(birds[0]).filter((name) => name !== mass), mass];
      return [names, ...birds.map((bird) => names.map((name) => bird[name]))];
    },
  },
];

/** Each example with its content, its credit for the page and its full notice for licenses.txt. */
export function readExamples() {
  /** @typedef {{name?: string, title: string, path: string}} Reference */
  /** @type {{path: string, sources: Reference[], licenses?: Reference[]}[]} */
  const resources = JSON.parse(readText(MODULES, "vega-datasets", "datapackage.json")).resources;
  return RECIPES.map(({ file, title, summary, resource, credit, changes, rows }) => {
    const { sources = [], licenses = [] } = resources.find(({ path }) => path === resource) ?? {};
    const [license] = licenses;
    if (!license || license.name === "notspecified") throw new Error(`${resource} has no license.`);
    const table = rows(readText(MODULES, "vega-datasets", "data", resource));
    return {
      file,
      title,
      summary,
      credit: `${credit} (${license.name === "other-pd" ? "public domain" : license.name})`,
      content: table.map((row) => `${row.join(",")}\n`).join(""),
      notice: [
        `Data by ${credit}, from ${resource} in vega-datasets. ${changes}`,
        ...sources.map((source) => `Source: ${source.title}, ${source.path}`),
        `License: ${license.title}, ${license.path}`,
      ].join("\n"),
    };
  });
}
