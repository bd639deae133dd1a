/** The oldest browsers that War Lab supports, and what MDN's data says that they lack. */
import { createRequire } from "node:module";

export const mdn = createRequire(import.meta.url)("@mdn/browser-compat-data");

/** Each was current when Safari 17.0 came out, in September 2023. */
export const OLDEST = { safari: 17, safari_ios: 17, chrome: 117, chrome_android: 117, firefox: 117 };

/** Whether the oldest `browser` has an MDN feature, under its own name or with one of `prefixes`. */
export function has(browser, feature, prefixes = []) {
  return [feature.__compat.support[browser]].flat().some(({ version_added, version_removed, ...how }) => {
    const added = parseFloat(String(version_added).replace("≤", ""));
    const named = !how.alternative_name && (!how.prefix || prefixes.includes(how.prefix));
    return named && !how.flags && added <= OLDEST[browser] && !(parseFloat(version_removed) <= OLDEST[browser]);
  });
}

/** Reports `node` to ESLint if one of the oldest browsers lacks the feature. What MDN does not list passes. */
export function demand(context, node, name, feature, prefixes) {
  const lacking = feature?.__compat ? Object.keys(OLDEST).filter((browser) => !has(browser, feature, prefixes)) : [];
  const listed = lacking.map((browser) => `${mdn.browsers[browser].name} ${OLDEST[browser]}`).join(", ");
  if (listed) context.report({ node, message: `${name} is not in ${listed}.` });
}
