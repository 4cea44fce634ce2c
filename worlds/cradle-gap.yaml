# A cradle whose balls stand a little apart, so that each collision has its own time.
# The gap may be as small as you like: try --set gap=1e-30 --log -.
name: Newton's cradle with gaps
let: {gap: 1/100, pitch: 2 + gap}
until: 5
balls:
  - {id: a, position: [1, 0], velocity: [1, 0]}
  - {id: b, position: [6, 0]}
  - {id: c, position: [6 + pitch, 0]}
  - {id: d, position: [6 + 2*pitch, 0]}
  - {id: e, position: [6 + 3*pitch, 0]}
  - {id: f, position: [6 + 4*pitch, 0]}
