// The trends of all entities, the page of one, and the method.

function chart(markup) {
  // The chart was drawn, and its text escaped, when the report was written.
  const drawing = new DOMParser().parseFromString(markup, "image/svg+xml").documentElement;
  return h("figure", {}, document.importNode(drawing, true));
}

const groupsOf = (index) => [
  ...(index.by.length ? index.groups.map((name, place) => [String(place), name]) : []),
  ["all", "All"],
];
const intervalOf = (cell) => (cell.low == null ? "none" : `${signed(cell.low)} to ${signed(cell.high)}`);
const thinFlag = (cell) => cell.thin && h("span.thin", {}, "thin");
const chartKey = (index) =>
  `Bars are 95% intervals. Hollow marks rest on under ${index.thinBelow} articles, arrows lie ` +
  "beyond the scale, and gaps have no articles. Every number and mark leads to its sentences.";

/** A figure that leads to its sentences. */
function figure(text, place, name) {
  return h("a", { href: href("sentences", place), "aria-label": `${name}: ${text}` }, text);
}

function entityLink(index, name, source = index.source) {
  const entity = index.entities.findIndex((profile) => profile.name === name);
  return entity < 0 ? own(name) : h("a", { href: href("entity", { entity, source }) }, own(name));
}

async function trendsView(index, query) {
  const { source } = query;
  const card = async (profile, entity) => {
    const { cells, chart: drawing } = (await block(`entity-${entity}`))[source];
    const present = groupsOf(index).filter(([group]) => cells[`${group}/all`]);
    const rows = [...present.slice(0, -1).slice(0, 6), ...present.slice(-1)].map(([group, name]) => {
      const cell = cells[`${group}/all`];
      const net = figure(signed(cell.net), { entity, source, group }, `${profile.name}, ${name}`);
      return [own(name), [thinFlag(cell), net], whole(cell.articles)];
    });
    const size = `${count(profile.articles, "article")} · ${count(profile.mentions, "mention")}`;
    const totals = table(profile.name, [index.by.join(" / "), "Net", "Articles"], rows);
    const title = h("h2", {}, entityLink(index, profile.name, source));
    return h("section.card.split", {}, h("div", {}, title, h("p.note", {}, size), totals), chart(drawing));
  };
  const dated = index.periods.filter((period) => period !== "undated" && period !== "all");
  const span = dated.length > 0 && `, ${dated[0]} to ${dated.at(-1)}`;
  const filters = index.filters.length > 0 && ` Only ${index.filters.join(", ")}.`;
  return [
    heading("Trends", `Net sentiment in ${count(index.articles, "article")}`, span, ".", filters),
    sourceSwitcher("trends", query),
    h("p.note.key", {}, chartKey(index)),
    await paged(index.entities.map((profile, i) => [profile, i]), 6, (pair) => card(...pair)),
    index.notes.map((note) => h("p.note", {}, note)),
  ];
}

async function entityView(index, query) {
  const { entity, source, group = "all" } = query;
  const profile = index.entities[entity];
  const { cells, chart: drawing } = (await block(`entity-${entity}`))[source];
  const row = (name, group, period) => {
    const cell = cells[`${group}/${period}`];
    if (!cell) return [own(name), h("span.note", {}, "no articles"), "", "", "", "", "", ""];
    const place = { entity, source, group, period };
    const counts = LABELS.map((label, i) =>
      cell.tally[i] ? figure(whole(cell.tally[i]), { ...place, label }, `${name}, ${label}`) : "0",
    );
    const net = figure(signed(cell.net), place, `${name}, net`);
    return [own(name), [thinFlag(cell), net], intervalOf(cell), whole(cell.articles), ...counts];
  };
  const columns = ["Net", "95% interval", "Articles", ...LABELS.map((label) => `${SIGNS[label]} ${label}`)];
  const groups = groupsOf(index);
  const totals = groups.map(([place, name]) => row(name, place, "all"));
  const periods = index.periods.map((period) => row(period, group, period));
  const forms = profile.forms.map(([form, n]) => h("li", {}, own(form), " ", h("span.score", {}, n)));
  const edges = (title, end) => {
    const found = index.edges.filter((edge) => edge[end] === profile.name).slice(0, 50);
    return found.length > 0 && h("section.card", {}, h("h2", {}, title), edgeTable(index, title, found));
  };
  const size = `${count(profile.mentions, "mention")} in ${count(profile.articles, "article")}`;
  return [
    heading(own(profile.name), `${size} (${profile.type}).`),
    h("ul.forms", { "aria-label": "Forms" }, forms),
    sourceSwitcher("entity", query),
    h("section.card", {}, chart(drawing), h("p.note", {}, chartKey(index))),
    h("section.card", {}, h("h2", {}, "Overall"), table("Overall", [index.by.join(" / "), ...columns], totals)),
    index.unit !== "all" &&
      h("section.card", {},
        h("h2", {}, `By ${index.unit}`),
        groups.length > 1 && switcher("Group", "entity", query, "group", group, groups),
        table(`By ${index.unit}`, ["Period", ...columns], periods)),
    edges("Who is for or against them", "target"),
    edges("Whom they are for or against", "holder"),
  ];
}

function methodView(index) {
  const part = (title, ...paragraphs) => [h("h2", {}, title), paragraphs.map((p) => h("p", {}, p))];
  return [
    heading("Method", "How each number is made."),
    h("section.card.prose", {},
      part("Three kinds of source, never pooled",
        ...Object.values(SOURCES).map(([name, gloss]) => [h("b", {}, `${name}. `), gloss])),
      part("Net sentiment",
        "Each mention of an entity, pronouns included, is positive, negative, in conflict (both) " +
          "or neutral. An article’s net is (positive − negative) ÷ mentions. A cell’s net is the " +
          "mean over its articles, so a long article weighs as much as a short one."),
      part("Intervals",
        `The middle 95% of ${whole(index.resamples)} resamples of the cell’s articles, with seed ` +
          `${index.seed}. They show how much the articles vary, and not the program’s own errors. ` +
          `A cell of under ${index.thinBelow} articles is thin, and its interval is too narrow.`),
      part("The network",
        "An arrow gathers the attitudes of one named entity toward another. Its balance is like " +
          "the net, without neutral mentions. The report holds the commonest arrows."),
      part("These results",
        [`${count(index.articles, "article")} from `, own(index.files.join(", ")), "."],
        ...index.filters.map((filter) => ["Only ", own(filter), "."]),
        ...index.notes)),
  ];
}
