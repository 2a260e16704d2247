% The edges that are on form one cycle.   edge(Link, Node, Node)
{ on(L) } :- edge(L,_,_).
at(L,A,B) :- edge(L,A,B).  at(L,B,A) :- edge(L,A,B).
used(A) :- at(L,A,_), on(L).
:- used(A), #count { L : at(L,A,_), on(L) } != 2.
:- not used(_).

% Every used node is reached from the first of them.
node(A) :- at(_,A,_).
seen(A+1) :- used(A).  seen(A+1) :- seen(A), node(A).
reached(A) :- used(A), not seen(A).
reached(B) :- reached(A), at(L,A,B), on(L).
:- used(A), not reached(A).
