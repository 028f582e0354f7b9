// What every view needs: the data blocks, elements and numbers.
// Users' text enters the page only as text nodes and attribute values.
"use strict";

const SOURCES = {
  reader: ["Portrayal", "How they come across to a reader."],
  writer: ["The writer", "What the authors themselves hold."],
  entity: ["People in the text", "What others hold, as the authors tell it."],
};
const LABELS = ["positive", "negative", "conflict", "neutral"];
const SIGNS = { positive: "+", negative: "−", conflict: "±", neutral: "○" };
const unpacked = new Map();

/** A block, unpacked on first use. The browser may still be reading the file. */
function block(name) {
  if (!unpacked.has(name)) unpacked.set(name, unpack(name));
  return unpacked.get(name);
}

async function unpack(name) {
  // A block is whole once the element after it has arrived.
  while (!document.getElementById(name)?.nextElementSibling) {
    if (document.readyState !== "loading") throw new Error("the file is cut short; copy it again");
    await new Promise((resume) => setTimeout(resume, 15));
  }
  const binary = atob(document.getElementById(name).textContent);
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < binary.length; i++) bytes[i] = binary.charCodeAt(i);
  const stream = new Response(bytes).body.pipeThrough(new DecompressionStream("deflate"));
  return new Response(stream).json();
}

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes ?? {})) {
    if (typeof value === "function") node.addEventListener(name, value);
    else if (value !== false && value != null) node.setAttribute(name, value);
  }
  for (const child of children.flat(Infinity)) if (child || child === 0) node.append(child);
  return node;
}

/** h("p.note", {id: "x"}, "text"): a function among the attributes listens to that event. */
function h(selector, attributes, ...children) {
  const [tag, ...classes] = selector.split(".");
  const node = document.createElement(tag);
  node.classList.add(...classes);
  return fill(node, attributes, children);
}

const svg = (tag, attributes, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
const href = (view, query) => `#${view}?${new URLSearchParams(query)}`;
const whole = (n) => n.toLocaleString("en");
const count = (n, noun) => `${whole(n)} ${noun}${n === 1 ? "" : "s"}`;
const signed = (x) => (Math.abs(x) < 0.0005 ? "" : x < 0 ? "−" : "+") + Math.abs(x).toFixed(3);
const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);
const own = (text) => h("bdi", {}, text);
const chip = (label, text = label) => h(`span.chip.${label}`, {}, `${SIGNS[label]} ${text}`);
const heading = (title, ...lead) => [h("h1", {}, title), h("p.lead", {}, lead)];

function table(caption, header, rows) {
  const head = h("tr", {}, header.map((name) => h("th", { scope: "col" }, name)));
  const line = ([first, ...rest]) =>
    h("tr", {}, h("th", { scope: "row" }, first), rest.map((cell) => h("td", {}, cell)));
  const body = h("tbody", {}, rows.map(line));
  return h("div.scroll", {}, h("table", { "aria-label": caption }, h("thead", {}, head), body));
}

/** Links to the same view, each with another value of one parameter. */
function switcher(title, view, query, name, current, choices) {
  const link = ([value, text]) => {
    const target = href(view, { ...query, [name]: value });
    return h("a", { href: target, id: `${name}-${value}`, "aria-current": `${value === current}` }, text);
  };
  return h("nav.switch", { "aria-label": title }, choices.map(link));
}

function sourceSwitcher(view, query) {
  const choices = Object.entries(SOURCES).map(([kind, [name]]) => [kind, name]);
  const tabs = switcher("Kind of source", view, query, "source", query.source, choices);
  return h("div.bar", {}, tabs, h("span.note", {}, SOURCES[query.source][1]));
}

/** A long list, drawn a page at a time. Focus moves to what was added. */
async function paged(items, size, draw) {
  const list = h("div.list");
  const more = h("button", { click: async () => (await extend()).querySelector("a")?.focus() });
  let shown = 0;
  async function extend() {
    const added = await Promise.all(items.slice(shown, (shown += size)).map(draw));
    list.append(...added);
    more.hidden = shown >= items.length;
    more.textContent = `Show more (${whole(items.length - shown)} left)`;
    return added[0];
  }
  await extend();
  return h("div", {}, list, more);
}
