// The address after # names the view, so links, Back and bookmarks all work.

const VIEWS = new Map([
  ["trends", trendsView],
  ["entity", entityView],
  ["sentences", sentencesView],
  ["network", networkView],
  ["articles", articlesView],
  ["article", articleView],
  ["method", methodView],
]);
const reportTitle = document.title;
let shownView = null;

async function show() {
  const [main, address] = [document.querySelector("main"), location.hash];
  const [named, parameters] = address.slice(1).split("?");
  const view = VIEWS.has(named) ? named : "trends";
  const query = Object.fromEntries(new URLSearchParams(parameters));
  main.setAttribute("aria-busy", true);
  let content;
  try {
    const index = await block("index");
    query.source ??= index.source;
    content = await VIEWS.get(view)(index, query);
  } catch (error) {
    console.error(error);
    content = heading("This page cannot be shown", `Go back to the trends. (${error.message})`);
  }
  if (address !== location.hash) return;
  const switched = view === shownView && document.activeElement.id;
  main.replaceChildren();
  fill(main, { "aria-busy": "false" }, [content]);
  document.title = `${main.querySelector("h1").textContent} · ${reportTitle}`;
  for (const link of document.querySelectorAll("header nav a")) {
    link.setAttribute("aria-current", String(link.hash === `#${view}`));
  }
  // A switch keeps the focus and the place. A new view starts at its top.
  if (switched) document.getElementById(switched)?.focus({ preventScroll: true });
  else if (shownView) {
    main.focus({ preventScroll: true });
    scrollTo(0, 0);
  }
  shownView = view;
}

addEventListener("hashchange", show);
show();
