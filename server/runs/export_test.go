package runs

// SubmitFor is the part of Submit that follows finding the viewer's team.
var SubmitFor = (*Service).submit
