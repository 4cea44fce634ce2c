# A cradle with a heavy striker. It does not stop dead: it strikes the row again and again within
# one instant, and every ball moves off. Try --set heavy=1/2, or --law random --seed 1.
name: Newton's cradle, unequal masses
let: {heavy: 3}
until: 5
balls:
  - {id: a, position: [1, 0], velocity: [1, 0], mass: heavy}
  - {id: b, position: [6, 0]}
  - {id: c, position: [8, 0]}
  - {id: d, position: [10, 0]}
  - {id: e, position: [12, 0]}
