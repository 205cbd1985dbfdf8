package penalty

// Ridge is θ²/2.
var Ridge = &Penalty{
	Name: "ridge",
	Of:   func(theta float64) (cost, slope float64) { return theta * theta / 2, theta },
}
