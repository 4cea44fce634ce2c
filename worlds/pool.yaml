# A break on a 9-foot pool table, with jaws and pockets. Each cushion is a polygon whose ends slope
# into the pockets. Balls grip the cushions, and each other a little; the cloth does not slow them.
# Try: --units in,mph, and carom sample worlds/pool.yaml --jitter "1/500 in" --runs 100.
name: Pool table with pockets
let:
  length: 100 in
  width: 50 in
  r: 2.25/2 in
  speed: 20 mph
  offset: 9/8 in # of the cue ball from the long axis
  gap: 1/100 in # between neighbours in the rack
  head: length/4
  foot: 3*length/4
  middle: width/2
  dy: r + gap/2
  dx: sqrt(3)*dy
  c: 3.25 in # from a corner of the table to the nose of a cushion
  w: 2.5 in # half the mouth of a side pocket
  d: 2 in # the depth of a cushion
  j: 2.5 in # how far a jaw runs along the rail, at a corner
  k: 0.5 in # and at a side
  half: length/2
restitution: 0.95
tangential_restitution: 0
friction: 0.06
contacts:
  - {between: [balls, walls], restitution: 0.8, friction: 0.2}
until: 3 s
balls:
  - id: cue
    position: [head, middle + offset]
    velocity: [speed, 0]
    <<: &ball {radius: r, mass: 6 oz, inertia: 2/5}
  - {id: b1, position: [foot, middle], <<: *ball}
  - {id: b2, position: [foot + dx, middle + dy], <<: *ball}
  - {id: b3, position: [foot + dx, middle - dy], <<: *ball}
  - {id: b4, position: [foot + 2*dx, middle + 2*dy], <<: *ball}
  - {id: b5, position: [foot + 2*dx, middle], <<: *ball}
  - {id: b6, position: [foot + 2*dx, middle - 2*dy], <<: *ball}
  - {id: b7, position: [foot + 3*dx, middle + 3*dy], <<: *ball}
  - {id: b8, position: [foot + 3*dx, middle + dy], <<: *ball}
  - {id: b9, position: [foot + 3*dx, middle - dy], <<: *ball}
  - {id: b10, position: [foot + 3*dx, middle - 3*dy], <<: *ball}
  - {id: b11, position: [foot + 4*dx, middle + 4*dy], <<: *ball}
  - {id: b12, position: [foot + 4*dx, middle + 2*dy], <<: *ball}
  - {id: b13, position: [foot + 4*dx, middle], <<: *ball}
  - {id: b14, position: [foot + 4*dx, middle - 2*dy], <<: *ball}
  - {id: b15, position: [foot + 4*dx, middle - 4*dy], <<: *ball}
walls:
  - {id: head, polygon: [[0, c], [0, width - c], [-d, width - c + j], [-d, c - j]]}
  - {id: foot, polygon: [[length, c], [length, width - c], [length + d, width - c + j], [length + d, c - j]]}
  - {id: right1, polygon: [[c, 0], [half - w, 0], [half - w + k, -d], [c - j, -d]]}
  - {id: right2, polygon: [[half + w, 0], [length - c, 0], [length - c + j, -d], [half + w - k, -d]]}
  - {id: left1, polygon: [[c, width], [half - w, width], [half - w + k, width + d], [c - j, width + d]]}
  - {id: left2, polygon: [[half + w, width], [length - c, width], [length - c + j, width + d], [half + w - k, width + d]]}
pockets:
  - {id: head-right, center: [-d/2, -d/2], radius: 2.5 in}
  - {id: head-left, center: [-d/2, width + d/2], radius: 2.5 in}
  - {id: side-right, center: [half, -2.5 in], radius: 2.25 in}
  - {id: side-left, center: [half, width + 2.5 in], radius: 2.25 in}
  - {id: foot-right, center: [length + d/2, -d/2], radius: 2.5 in}
  - {id: foot-left, center: [length + d/2, width + d/2], radius: 2.5 in}
