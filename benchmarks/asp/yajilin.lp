% A clue is -1 if it is bare, and otherwise four times its number, plus its way.   way(Cell, D, Link, Neighbour)
longest(N/2) :- N = #max { X : side(X) }.
{ clue(arrows,C,-1..4*N+3) } :- node(C), longest(N).
wall(C) :- clue(arrows,C,_).
:- wall(C), used(C).
shaded(C) :- node(C), not wall(C), not used(C).
:- shaded(C), way(C,_,_,N), shaded(N).

% There are at least K shaded cells from C in the way D.
sees(C,D,0) :- node(C), D = 0..3.
sees(C,D,K) :- way(C,D,_,N), sees(N,D,K).
sees(C,D,K+1) :- way(C,D,_,N), sees(N,D,K), shaded(N), longest(M), K <= M.
:- clue(arrows,C,V), V >= 0, not sees(C,V\4,V/4).
:- clue(arrows,C,V), V >= 0, sees(C,V\4,V/4+1).
