// A room from above, in centimetres, with the robot at the origin. pictures.py describes the lists.

function planOf([walls, people, objects, pairs]) {
  const placed = ([x, y, heading], ...parts) => shape("g", { transform: `translate(${x} ${y}) rotate(${heading})` }, ...parts);
  const things = [[0, 0], ...inLots(people, 3), ...inLots(objects, 3)];
  const [xs, ys] = [0, 1].map((axis) => [...inLots(walls, 2), ...things].map((point) => point[axis]));
  const [left, top, bottom] = [Math.min(...xs) - 40, Math.min(...ys) - 40, Math.max(...ys) + 40];
  // The bar's label is sized by the room, so that it reads alike however far the plan is shrunk.
  const letter = Math.max(Math.max(...xs) - left, bottom - top) / 22;
  const [barX, barY] = [left + 40, bottom + letter / 2];
  const drawing = shape(
    "svg",
    { viewBox: [left, top, Math.max(...xs) + 40 - left, bottom + 1.5 * letter - top].join(" "), role: "img", preserveAspectRatio: "xMinYMid", "aria-label": "The room from above, with a scale bar of 1 metre" },
    shape("polygon", { class: "room", points: walls.join(" ") }),
    ...inLots(pairs, 2).map(([a, b]) => shape("line", { class: "pair", x1: things[a][0], y1: things[a][1], x2: things[b][0], y2: things[b][1] })),
    ...inLots(objects, 3).map((at) => placed(at, shape("rect", { class: "object", x: -18, y: -18, width: 36, height: 36 }))),
    ...inLots(people, 3).map((at) => placed(at, shape("ellipse", { class: "person", rx: 22, ry: 12 }), shape("path", { class: "person", d: "M-9 -9L0 -28L9 -9Z" }))),
    shape("circle", { class: "robot", r: 20 }),
    shape("path", { class: "scale-bar", d: `M${barX} ${barY - letter / 3}V${barY}h100v${-letter / 3}` }),
    shape("text", { x: barX + 100 + letter / 2, y: barY + letter / 6, "font-size": letter }, "1 m"),
  );
  const key = "From above: the robot is orange, people are blue and point where they face, objects are grey, and a dashed line is an interaction.";
  return element("div", { class: "plan" }, drawing, element("small", {}, key));
}
