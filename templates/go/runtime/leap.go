package contract

import "time"

// leapSecondFits takes a string with a well-formed time at offset. Second 60 must be 23:59:60 in UTC,
// and if a date stands before it, on the last day of a month there.
func (t *tape) leapSecondFits(n *node, offset int) bool {
	date, s := t.bytes(n)[:offset], t.bytes(n)[offset:]
	if s[6] != '6' {
		return true
	}
	minutes := minutesOf(s)
	switch zone := s[len(s)-6:]; zone[0] {
	case '+':
		minutes -= minutesOf(zone[1:])
	case '-':
		minutes += minutesOf(zone[1:])
	}
	switch minutes {
	case 24*60 - 1:
		return offset == 0 || twoDigits(date[8:]) == daysInMonth(date)
	case -1:
		// In UTC it is still the day before.
		return offset == 0 || twoDigits(date[8:]) == 1
	}
	return false
}

func daysInMonth(date []byte) int {
	year, month := 100*twoDigits(date)+twoDigits(date[2:]), time.Month(twoDigits(date[5:]))
	return time.Date(year, month+1, 0, 0, 0, 0, 0, time.UTC).Day()
}

func twoDigits(s []byte) int {
	return int(s[0]-'0')*10 + int(s[1]-'0')
}

func minutesOf(s []byte) int {
	return 60*twoDigits(s) + twoDigits(s[3:])
}
