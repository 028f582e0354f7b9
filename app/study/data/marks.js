// An article's text with its sources and targets marked, and the proof of an attitude.

async function loadArticle(number) {
  const entry = (await block("catalogue"))[number];
  const data = (await block(`texts-${entry.block}`))[number];
  // Offsets count code points, and a string's indices do not.
  const letters = Array.from(data.text);
  const names = new Map(data.named.map(([start, end, name]) => [`${start}-${end}`, name]));
  const slice = (start, end) => letters.slice(start, end).join("");
  const nameOf = ({ start, end }) => names.get(`${start}-${end}`);
  const call = (span) => nameOf(span) ?? `“${slice(span.start, span.end)}”`;
  return { ...entry, ...data, number, length: letters.length, slice, nameOf, call };
}

function sentenceAround(article, start, end) {
  const first = article.sentences.findLast((at) => at <= start);
  const last = article.sentences.find((at) => at >= end && at > start) ?? article.length;
  return [Math.max(first, start - 400), Math.min(last, end + 400)];
}

/** Marks may overlap, so the text is cut at each of their ends, and the narrowest mark shows. */
function markedText(article, start, end, marks) {
  const inside = marks.filter((mark) => mark.start < end && mark.end > start);
  const ends = inside.flatMap((mark) => [Math.max(mark.start, start), Math.min(mark.end, end)]);
  const cuts = [...new Set([start, end, ...ends])].sort((a, b) => a - b);
  inside.sort((a, b) => a.end - a.start - (b.end - b.start));
  return cuts.slice(1).map((to, i) => {
    const over = inside.filter((mark) => mark.start <= cuts[i] && to <= mark.end);
    const target = over.find((mark) => mark.label);
    const source = over.some((mark) => !mark.label);
    const text = article.slice(cuts[i], to);
    if (!over.length) return text;
    const classes = [target?.label, source && "holder"].filter(Boolean).join(" ");
    const sign = target?.end === to && SIGNS[target.label];
    const title = [target && `target: ${target.label}`, source && "source"].filter(Boolean);
    return h("mark", { class: classes, "data-sign": sign, title: title.join("; ") }, text);
  });
}

const holderMarks = (attitudes) =>
  attitudes.map((attitude) => attitude.source).filter((source) => source.kind === "entity");

function proofTree(proof) {
  const score = proof.score != null && h("span.score", {}, proof.score.toFixed(2));
  const reason = proof.reason && h("span.note", {}, own(proof.reason));
  const rule = proof.rule && h("div.rule", {}, h("code", {}, proof.rule), " ", reason);
  const premises = proof.premises?.length > 0 && h("ul", {}, proof.premises.map(proofTree));
  return h("li", {}, own(proof.claim), " ", score, " ", rule || reason, premises);
}

/** One line that opens to the proof. */
function attitudeLine(article, attitude) {
  const { source, target, polarity, proof } = attitude;
  const who = source.kind === "entity" ? own(article.call(source)) : source.kind;
  const facts = h("span.score", {}, `${attitude.score.toFixed(2)} · ${attitude.basis}`);
  const claim = [who, " ", chip(polarity), " toward ", own(article.call(target)), " ", facts];
  const tree = proof ? h("ul.tree", {}, proofTree(proof)) : h("p.note", {}, "No proof was stored.");
  return h("details.proof", {}, h("summary", {}, claim, h("span.open", {}, "proof")), tree);
}

function markKey() {
  const sample = (label) => h("mark", { class: label, "data-sign": SIGNS[label] }, label);
  const targets = LABELS.slice(0, 3).map((label) => [sample(label), " "]);
  return h("p.note", {}, "Targets: ", targets, " Sources: ", h("mark.holder", {}, "boxed"));
}
