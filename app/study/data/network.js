// Who is for or against whom, as a diagram and as a table.

const STANCES = { for: "positive", against: "negative", mixed: "conflict" };
const MOST_NODES = 22;
const MOST_ARROWS = 45;

const edgePlace = (index, edge) => ({ edge: index.edges.indexOf(edge), source: "entity" });

function edgeTable(index, caption, edges) {
  const row = (edge) => {
    const [place, name] = [edgePlace(index, edge), `${edge.holder} toward ${edge.target}`];
    const counts = LABELS.slice(0, 3).map((label, i) =>
      edge.tally[i] ? figure(whole(edge.tally[i]), { ...place, label }, `${name}, ${label}`) : "0",
    );
    const [holder, target] = [edge.holder, edge.target].map((end) => entityLink(index, end, "entity"));
    return [
      [holder, " ", chip(STANCES[edge.stance], edge.stance), " ", target],
      figure(whole(edge.articles), place, `${name}, articles`),
      signed(edge.net),
      ...counts,
    ];
  };
  const counts = LABELS.slice(0, 3).map((label) => `${SIGNS[label]} ${label}`);
  return table(caption, ["Who, and toward whom", "Articles", "Balance", ...counts], edges.map(row));
}

/** The commonest edges among as many names as a ring has room for. */
function drawable(edges) {
  const [names, kept] = [new Set(), []];
  for (const edge of edges) {
    const added = [edge.holder, edge.target].filter((name) => !names.has(name));
    if (kept.length < MOST_ARROWS && names.size + added.length <= MOST_NODES) {
      added.forEach((name) => names.add(name));
      kept.push(edge);
    }
  }
  return [[...names], kept];
}

function arrow(index, edge, from, to, width) {
  // The bend is to one side, so that the arrow back does not hide this one.
  const bend = [0, 1].map((i) => (from[i] + to[i]) * 0.3 + (i ? from[0] - to[0] : to[1] - from[1]) * 0.1);
  const short = (end, by) => {
    const length = Math.hypot(bend[0] - end[0], bend[1] - end[1]);
    return end.map((value, i) => value + ((bend[i] - value) * by) / length);
  };
  const kind = STANCES[edge.stance];
  const d = `M${short(from, 9)}Q${bend} ${short(to, 20)}`;
  const title = `${edge.holder} ${edge.stance} ${edge.target}: ${count(edge.articles, "article")}`;
  return svg("a", { href: href("sentences", edgePlace(index, edge)), tabindex: -1, class: kind },
    svg("title", {}, title),
    svg("path", { d, class: "reach" }),
    svg("path", { d, class: "arrow", "stroke-width": width, "marker-end": `url(#tip-${kind})` }));
}

function diagram(index, all) {
  const [names, edges] = drawable(all);
  // Names come commonest first. Dealing them round the ring keeps the busiest ones apart.
  const turn = (name) => (names.indexOf(name) * 0.618) % 1;
  const ring = [...names].sort((a, b) => turn(a) - turn(b));
  const at = (name, extra = 0) => {
    const angle = (2 * Math.PI * ring.indexOf(name)) / ring.length;
    return [-Math.cos(angle) * (290 + extra), Math.sin(angle) * (235 + extra)];
  };
  const arrows = edges.map((edge) =>
    arrow(index, edge, at(edge.holder), at(edge.target), 1.2 + (4 * edge.articles) / edges[0].articles));
  const node = (name) => {
    const [[cx, cy], [x, y]] = [at(name), at(name, 18)];
    const anchor = Math.abs(x) < 20 ? "middle" : x < 0 ? "end" : "start";
    const letters = Array.from(name);
    const text = letters.length > 24 ? `${letters.slice(0, 23).join("")}…` : name;
    const fade = (on) => () => arrows.forEach((one, i) =>
      one.classList.toggle("faded", on && edges[i].holder !== name && edges[i].target !== name));
    return svg("g", { mouseenter: fade(true), mouseleave: fade(false) },
      svg("circle", { cx, cy, r: 6 }), svg("text", { x, y: y + 5, "text-anchor": anchor }, text));
  };
  const size = { markerWidth: 12, markerHeight: 12, markerUnits: "userSpaceOnUse" };
  const tip = (kind) =>
    svg("marker", { id: `tip-${kind}`, class: kind, refX: 1, refY: 6, orient: "auto", ...size },
      svg("path", { d: "M0 0 12 6 0 12z" }));
  const label = "The commonest attitudes. The table below has the same figures.";
  return svg("svg", { viewBox: "-500 -280 1000 560", class: "web", role: "img", "aria-label": label },
    svg("defs", {}, Object.values(STANCES).map(tip)), arrows, names.map(node));
}

function networkView(index, query) {
  const { stance = "all" } = query;
  const edges = index.edges.filter((edge) => stance === "all" || edge.stance === stance);
  const choices = [["all", "All"], ["against", "Against"], ["for", "For"], ["mixed", "Mixed"]];
  const key = "Solid arrows are for, dashed are against, and dotted are mixed. Wider means more articles.";
  return [
    heading("Network", "What people in the texts hold toward each other, as the authors tell it."),
    h("div.bar", {}, switcher("Stance", "network", query, "stance", stance, choices)),
    edges.length
      ? [
          h("section.card", {}, diagram(index, edges), h("p.note", {}, key)),
          h("section.card", {}, edgeTable(index, "Network", edges.slice(0, 500))),
        ]
      : h("p.card", {}, "No such attitude of one named entity toward another was found."),
  ];
}
