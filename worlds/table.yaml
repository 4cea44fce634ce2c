# A break on a regulation 9-foot pool table, whose cushions enclose 100 by 50 inches. There are no
# pockets and no friction. Try: --units in,mph, and --set "aim=1/2 deg" --until "1 s".
name: A break on a 9-foot table
let:
  length: 100 in
  width: 50 in
  r: 2.25/2 in
  speed: 20 mph
  aim: 0 # the angle off the table's long axis
  gap: 0 # between neighbours in the rack
  head: length/4 # the head string, from which the cue ball is struck
  foot: 3*length/4 # the foot spot, where the rack's first ball stands
  middle: width/2
  dy: r + gap/2
  dx: sqrt(3)*dy
until: 1/2 s
balls:
  - id: cue
    position: [head, middle]
    velocity: [speed*cos(aim), speed*sin(aim)]
    <<: &ball {radius: r, mass: 6 oz}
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
  - {id: head, through: [[0, 0], [0, width]]}
  - {id: foot, through: [[length, 0], [length, width]]}
  - {id: right, through: [[0, 0], [length, 0]]}
  - {id: left, through: [[0, width], [length, width]]}
