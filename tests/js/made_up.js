// A small product, for the tests of edits and of state.

const shared = { face_down: "2", short: "lose", players: "2", games: "100000", seed: "1" };
const everywhere = { open: "", only: "", embed: "" };

function page(own, more = {}) {
  const names = [...Object.keys(shared), ...Object.keys(own), "asked", ...Object.keys(everywhere)];
  const defaults = Object.fromEntries(
    Object.entries({ ...shared, ...own, ...everywhere }).filter(([, value]) => value !== null),
  );
  const resets = { asked: names.filter((name) => !["asked", "open", "view"].includes(name)), ...more.resets };
  return {
    names,
    defaults,
    markers: {},
    typed: [],
    modes: { "": [] },
    owners: {},
    questions: {},
    quiet: ["open"],
    ...more,
    resets,
  };
}

export const schema = {
  pages: {
    explore: page({ view: "bars" }),
    replay: page({ game: "1", turn: "0" }, { resets: { turn: ["face_down", "game"] }, quiet: ["open", "turn"] }),
    compare: page(
      { section: "variants", v1: null, across: "shuffle", minutes: "15" },
      { questions: { variants: ["v1"], map: ["across"], bedtime: ["minutes"] } },
    ),
  },
  rules: ["face_down", "short", "players"],
  ruleDefaults: { face_down: "2", short: "lose", players: "2" },
  presets: { default: "", american: "face_down=3&short=last-card" },
  shared: Object.keys(shared),
  variants: ["v1"],
};

export function at(link) {
  const [page, query = ""] = link.split("?");
  return { page, query };
}
