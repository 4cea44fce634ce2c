# A tennis ball is dropped just above a basketball. The basketball rebounds from the floor into it,
# and throws it to about seven times the height that they fell. Try: --log -, and --units ft,mph.
name: Tennis ball on a basketball, dropped
let:
  height: 1 m # that the basketball falls
  gap: 1 cm # between the two
  big: 24/2 cm
  small: 6.7/2 cm
gravity: [0, -9.80665 m/s^2]
until: 1.5 s
balls:
  - {id: basketball, position: [0, height + big], radius: big, mass: 620 g}
  - {id: tennis, position: [0, height + 2*big + gap + small], radius: small, mass: 58 g}
walls:
  - {id: floor, through: [[0, 0], [1 m, 0]]}
