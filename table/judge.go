package table

func findSeat(fits func(Seat) bool) Seat {
	for seat := range Seat(MaxSeats) {
		if fits(seat) {
			return seat
		}
	}
	return NoSeat
}
