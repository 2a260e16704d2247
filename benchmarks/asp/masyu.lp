% A pearl is 1 for white and 2 for black. D^1 is the way opposite to D.   way(Cell, D, Link, Neighbour)
{ clue(pearl,C,1..2) } :- node(C).
goes(C,D) :- way(C,D,L,_), on(L).
far(C,D) :- goes(C,D), way(C,D,_,N), goes(N,D).
:- clue(pearl,C,_), not used(C).
:- clue(pearl,C,1), goes(C,D), not goes(C,D^1).
:- clue(pearl,C,1), far(C,D), far(C,D^1).
:- clue(pearl,C,2), goes(C,D), goes(C,D^1).
:- clue(pearl,C,2), goes(C,D), not far(C,D).
