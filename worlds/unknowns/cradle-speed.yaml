# If the first ball of a cradle has the speed u, what does the last one get?
# Try: carom cases on this file, and carom run with --set u=3.
name: Cradle with an unknown speed
unknowns: [u]
balls:
  - {id: a, position: [0, 0], velocity: [u, 0]}
  - {id: b, position: [5, 0]}
  - {id: c, position: [7, 0]}
  - {id: d, position: [9, 0]}
