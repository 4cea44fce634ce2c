# x = abs(cos(t))
name: Oscillator against a wall
coordinates: [x]
lagrangian: (x'^2 - x^2)/2
barriers: [x]
watch: {turn: x'}
start: {x: 1, x': 0}
