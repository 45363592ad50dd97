/** @type {typeof import("./labels.js").lessonLabels} */
export default { learn: "Научиться играть" };
