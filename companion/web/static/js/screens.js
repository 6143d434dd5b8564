/**
 * Every screen. One with an `icon` has a place in the bar, and `css` names the style sheets that load with it.
 * @type {{
 *   path: string, title: string, icon?: import("./lib/icons.js").IconName, css?: string | string[],
 *   load: () => Promise<{default: import("./router.js").Screen}>
 * }[]}
 */
export const SCREENS = [
  {
    path: "",
    title: "page.table",
    icon: "die",
    css: ["headline", "play", "ludo", "bakugan", "welcome"],
    load: () => import("./screens/table.js"),
  },
  { path: "new", title: "page.new_match", icon: "plus", css: "start", load: () => import("./screens/start.js") },
  { path: "collection", title: "page.collection", css: "collection", load: () => import("./screens/collection.js") },
  { path: "mat", title: "mat.title", css: "mat", load: () => import("./screens/mat.js") },
  { path: "rules", title: "page.rules", load: () => import("./screens/rules.js") },
  { path: "guide", title: "page.new_match", css: "camera", load: () => import("./screens/guide.js") },
  { path: "camera", title: "camera.title", css: "camera", load: () => import("./screens/camera.js") },
  { path: "teach", title: "camera.teach", css: "camera", load: () => import("./screens/teach.js") },
  {
    path: "history",
    title: "history.title",
    icon: "history",
    css: ["records", "history"],
    load: () => import("./screens/history.js"),
  },
  {
    path: "replay",
    title: "replay.title",
    css: ["records", "history", "luck"],
    load: () => import("./screens/replay.js"),
  },
  { path: "players", title: "players.title", css: "history", load: () => import("./screens/players.js") },
  {
    path: "stats",
    title: "stats.title",
    icon: "chart",
    css: ["records", "luck"],
    load: () => import("./screens/stats.js"),
  },
  {
    path: "club",
    title: "club.title",
    icon: "trophy",
    css: ["records", "club"],
    load: () => import("./screens/club.js"),
  },
  { path: "settings", title: "page.settings", icon: "settings", load: () => import("./screens/settings.js") },
];
