package socket

import "testing"

func TestGreedyConnectionsCannotTakeTheOthersAllowance(t *testing.T) {
	const half = 1 << 20
	budget := Budget{Limit: 2 * half}
	if !budget.Take(0, half) || budget.Take(half, 1) {
		t.Error("one connection must get half of the budget, and no more")
	}
	budget.Release(1)
	if !budget.Take(0, half) {
		t.Error("a second did not get the other half")
	}
	if !budget.Take(0, Allowance) || budget.Take(Allowance, 1) {
		t.Error("a third must get its allowance, and no more")
	}
	budget.Release(half)
	if !budget.Take(Allowance+1, Allowance) {
		t.Error("what was given back cannot be had")
	}
}
