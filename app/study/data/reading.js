// The sentences behind a number, the list of articles, and one article in full.

const byline = (entry) =>
  h("p.note", {}, entry.fields.map(([name, value], i) => [i > 0 && " · ", h("bdi", { title: name }, value)]));
const articleLink = (entry, article, source) =>
  h("h2", {}, h("a", { href: href("article", { article, source }) }, own(entry.title || "Untitled")));

/** Each mention of `name` with its label and attitudes; of one holder only, if that is given. */
function mentionsOf(article, name, source, holder) {
  const counted = new Map(article.counted[source].map(([start, end, ...rest]) => [`${start}-${end}`, rest]));
  return article.named.filter((mention) => mention[2] === name).map(([start, end]) => {
    const [label, places] = counted.get(`${start}-${end}`) ?? ["neutral", []];
    const attitudes = places.map((place) => article.attitudes[place]);
    if (!holder) return { start, end, label, attitudes };
    const held = attitudes.filter((attitude) => article.nameOf(attitude.source) === holder);
    return { start, end, label: labelOf(held), attitudes: held };
  });
}

function labelOf(attitudes) {
  const polarities = [...new Set(attitudes.map((attitude) => attitude.polarity))];
  return polarities.length > 1 ? "conflict" : (polarities[0] ?? "neutral");
}

/** The cell or the edge that a query names, with the tallies of its articles. */
async function figureFor(index, query) {
  if (query.edge) {
    const edge = index.edges[query.edge];
    const title = [own(edge.holder), " toward ", own(edge.target)];
    return { ...edge, title, name: edge.target, lead: `Balance ${signed(edge.net)}` };
  }
  const { entity, source, group = "all", period = "all" } = query;
  const [{ [source]: data }, catalogue] = await Promise.all([block(`entity-${entity}`), block("catalogue")]);
  const cell = data.cells[`${group}/${period}`];
  const fits = ({ groups, period: own }) =>
    (group === "all" || groups.includes(Number(group))) && (period === "all" || own === period);
  const { name } = index.entities[entity];
  const parts = [SOURCES[source][0], index.groups[group], period !== "all" && period].filter(Boolean);
  const spread = cell.low == null ? "" : ` (95% interval ${intervalOf(cell)})`;
  return {
    ...cell,
    name,
    title: entityLink(index, name, source),
    lead: [parts.map((part) => [own(part), " · "]), `net ${signed(cell.net)}${spread}`],
    rows: data.rows.filter(([number]) => fits(catalogue[number])),
  };
}

async function sentencesView(index, query) {
  const { source, label = "held" } = query;
  const found = await figureFor(index, query);
  const wanted = label === "held" ? LABELS.slice(0, 3) : [label];
  const card = async ([number, ...tally]) => {
    const article = await loadArticle(number);
    const mentions = mentionsOf(article, found.name, source, found.holder);
    const passage = (mention) => {
      const marks = [mention, ...holderMarks(mention.attitudes)];
      const sentence = markedText(article, ...sentenceAround(article, mention.start, mention.end), marks);
      const lines = mention.attitudes.map((attitude) => attitudeLine(article, attitude));
      return h("div.passage", {}, h("blockquote", { dir: "auto" }, sentence), lines);
    };
    const net = `(${tally[0]} − ${tally[1]}) ÷ ${sum(tally)} = ${signed((tally[0] - tally[1]) / sum(tally))}`;
    return h("section.card", {},
      h("span.working", { title: "(positive − negative) ÷ mentions" }, net),
      articleLink(article, number, source),
      byline(article),
      mentions.filter((mention) => wanted.includes(mention.label)).map(passage));
  };
  const rows = found.rows.filter(([, ...tally]) => wanted.some((one) => tally[LABELS.indexOf(one)]));
  const choices = [
    ["held", `All attitudes ${whole(sum(found.tally.slice(0, 3)))}`],
    ...LABELS.map((one, i) => [one, `${SIGNS[one]} ${one} ${whole(found.tally[i])}`]),
  ].slice(0, found.holder ? 4 : 5);
  const sampled = found.rows.length < found.articles &&
    h("p.note", {}, `This file holds the texts of ${whole(found.rows.length)} of these articles.`);
  return [
    heading(found.title, found.lead, `, the mean of ${count(found.articles, "article")}. `, thinFlag(found)),
    h("div.bar", {}, switcher("Mentions", "sentences", query, "label", label, choices), markKey()),
    sampled,
    rows.length ? await paged(rows, 10, card) : h("p.card", {}, "This file holds no such mentions."),
  ];
}

async function articlesView(index) {
  const fold = (text) => text.normalize("NFC").toLowerCase();
  const entries = Object.entries(await block("catalogue")).map(([number, entry]) => {
    const words = fold([entry.title, entry.date, ...entry.fields.map(([, value]) => value)].join(" "));
    return { number, entry, words };
  });
  const [status, results] = [h("span.note", { role: "status" }), h("section.card.index")];
  const line = ({ number, entry }) => h("div", {}, articleLink(entry, number, index.source), byline(entry));
  const search = async (text) => {
    const terms = fold(text).split(/\s+/);
    const found = entries.filter(({ words }) => terms.every((term) => words.includes(term)));
    status.textContent = count(found.length, "article");
    results.replaceChildren(await paged(found, 50, line));
  };
  await search("");
  const box = h("input", { type: "search", input: (event) => search(event.target.value) });
  return [
    heading("Articles", `The texts of ${whole(entries.length)} of ${count(index.articles, "article")}.`),
    h("div.bar", {}, h("label", {}, "Search titles and fields ", box), status),
    results,
  ];
}

async function articleView(index, query) {
  const article = await loadArticle(query.article);
  const attitudes = article.attitudes.filter((attitude) => attitude.source.kind === query.source);
  const targets = [...Map.groupBy(attitudes, ({ target }) => `${target.start}-${target.end}`).values()];
  const marks = [...targets.map((held) => ({ ...held[0].target, label: labelOf(held) })), ...holderMarks(attitudes)];
  // Each paragraph stands beside the attitudes whose targets begin in it.
  const starts = article.sentences.filter((at) => !at || /\n\s*$/.test(article.slice(Math.max(at - 8, 0), at)));
  const paragraphs = starts.map((start, i) => {
    const end = starts[i + 1] ?? article.length;
    const beside = attitudes.filter(({ target }) => start <= target.start && target.start < end);
    return h("div.paragraph", {},
      h("p", { dir: "auto" }, markedText(article, start, end, marks)),
      h("div", {}, beside.map((attitude) => attitudeLine(article, attitude))));
  });
  return [
    h("h1", {}, own(article.title || "Untitled")),
    byline(article),
    sourceSwitcher("article", query),
    h("article.card", {}, markKey(), paragraphs),
  ];
}
