"""Mistakes that an author may really make, each of which some reading could take for true."""

import re

import pytest

from concentration.gate.manuscript.readers import read_text
from concentration.gate.pipeline import check_document

# An indented line goes on from the one before it, and ¶ starts a paragraph.
FALSE = r"""
$$P(\text{it will rain}) = 2P(\text{it will rain}) + 0.5<!--check: input-->$$
$$2P(\text{by bus}) = P + P$$
$$2P(\text{by bus}) \\ = 2P(\text{by car})$$
$$a^+ b = a^b$$
$$a^- b = 1/a^b$$
Let $X_i$ be i.i.d. For $t > 0$, $$P(X_1 > t) = 1 + t$$
$$\log \mathcal N(y \mid m, s^2) = -\frac{(y-m)^2}{s^2} + \text{const}$$
$$\log \mathcal N(y; m, s^2) = -\frac{y^2}{2s^2} + \text{const}$$
$$\mathcal N(y \mid m, s^2) \propto e^{-(y^2 + 2my)/(2s^2)}$$
$$\mathbb E_X[\mathbb E_Y[Y \mid X]^2] = \mathbb E_Y[Y]^2$$
Let $s = X + Y$. $$\mathbb E_X[s X] = E[sX]$$
$$\operatorname{tr}(X I_p X^T) = p$$
$$\sum_{i=1}^n \prod_{j=1}^{i-1} a_j = \sum_{i=2}^n \prod_{j=1}^{i-1} a_j$$
One case is $a = b = 1$. ¶ For the rest, $$(a + b)^2 = 4a^2$$
Take $X_i^T$. $$Var(X_i) = E[Var(X_i \mid I_i)] - Var(E[X_i \mid I_i])$$
Take $X_i^T$. $$E[I_i X_i] = E[X_i]$$
The variance is defined as $$\mathrm{Var}(X) = E[X^2] - E[X]$$
Let $Z \sim N(0, 1)$. For $t < 1$, $$E[e^{tZ^2}] = 1/\sqrt{1 - 2t}$$
Let $E[u \mid X] = 0$. $$E[u \mid X, Z] = 0$$
Let $X_0, \dots, X_n$ be i.i.d. $$P(\max_i X_i \le x) = P(X_1 \le x)^n$$
Let $X$ and $Y$ be independent and $S = X + Y$. $$H(X, S) = H(X) + H(S)$$
Let $U$ be a complex unitary matrix. $$U^T U = I$$
$$Y = a + \epsilon, \quad \epsilon \sim N(0, \sigma^2)$$ $$E[Y] = 0$$
$$X \sim N(a, s^2), \quad Y \sim N(b, t^2)$$ $$E[X] = b$$
$$Y_i = a_i + e_i, \quad e_i \overset{iid}{\sim} N(0, 1)$$ $$Var(Y_1 + e_1) = Var(Y_1) + Var(e_1)$$
Let $X$ and $Y$ be independent. $$E[Y \mid X + Y] = E[Y]$$
Let $X$ and $Y$ be independent. $$E[XY \mid X] = E[X] E[Y]$$
Let $X$, $Y$ and $Z$ be independent. $$E[XY \mid X + Y] = E[X \mid X + Y] E[Y \mid X + Y]$$
Let $X$ and $Y$ be independent. $$H(X, Y \mid Z) = H(X \mid Z) + H(Y \mid Z)$$
Let $X_1, \dots, X_n$ be i.i.d. $$P(\min_i X_i \le x) = P(X_1 \le x)^n$$
Let $X_1, \dots, X_n$ be i.i.d. $$p(x_1, \dots, x_n \mid y) = \prod_{i=1}^n p(x_i \mid y)$$
Let $E[u \mid X] = 0$. $$E[Zu] = 0$$
Let $E[u \mid X] = 0$. $$E[X u^2] = E[X] E[u^2]$$
Let $X \sim \text{Exp}(\lambda)$. $$f_X(x) = e^{-\lambda x}$$
$$\lim_{x \to 0} \frac1x = \infty$$
$$\lim_{x \to 0^-} \frac1x = \infty$$
$$\lim_{x \to \infty} \frac{x^2}{1 + x^2} = \infty$$
Let $f(x, y) = x^2 y$. $$f_x(y, x) = 2xy$$
Let $f(x) = e^{2x}$. $$f^{(4)}(x) = 8 e^{2x}$$
Let $L = z^2 + w^2$ and $z = wx$. $$\frac{dL}{dw} = \frac{\partial L}{\partial z} \frac{dz}{dw}$$
$$(a+b)^2 = a^2 + 2ab + b^2 \color{red}{+ 1}$$
$$x {- y} = -xy$$
Let $N$ be a Poisson variable. $$E[\sum_{i=1}^N X_i] = \sum_{i=1}^N E[X_i]$$
$$(f \circ g)(x) = g(f(x))$$
$$(f \circ g)'(t) = f'(t) g'(t)$$
For any $\mu$, $$E[(X - \mu)^2] = Var(X)$$
Let $E[X] = m$. $$E[(X - \mu)^2] = Var(X)$$
$$E[(X - \mu)^2] + E[(Y - \mu)^2] = Var(X) + Var(Y)$$
$$E[(X - \mu_0)^2] = Var(X)$$
Let $w_t \sim WN(0, s^2)$. $$E[w_t^2 w_{t+1}^2] = s^4$$
$$E[f(x)] = \int f(x) p(x \mid y)\,dx$$
# T ¶## A ¶ Let $x > 0$. ¶### B ¶ $y$ ¶## C ¶ $$|x| = x$$
# T ¶ Let $x > 0$. ¶## B ¶ $$|x| = x$$
# T ¶## A ¶ Let $x > 0$. ¶### B ¶ In general, $$|x| = x$$
It follows at once $$(a+b)^2 = a^2+b^2$$
Let $X$ be discrete, with mass function $f_X$. $$P(X \le a) = \int_{-\infty}^a f_X(x)\,dx$$
The pdf of $Y$ is $f$. $$P(X \le a) = \int_{-\infty}^a f(x)\,dx$$
Let $L(t) = t^n$. The negative log-likelihood is $$\ell(t) = n \log t$$
Let $X$ be a random matrix and $E[\epsilon] = 0$. $$E[(X^TX)^{-1}X^T\epsilon] = 0$$
Let $X$ be a discrete random variable, uniform on $[a, b]$. $$Var(X) = (b-a)^2/12$$
Let $X \mid Y = y \sim N(y, \sigma^2)$. Then $$Var(X) = \sigma^2$$
We have $X \mid Z = k \sim N(0, 1)$. $$E[Z] + 1 = k + 1$$
Let $X$ have density $f(x) = \lambda e^{-\lambda x}$. $$E[X] = \int_1^\infty x f(x)\,dx$$
Let $X$ have density $f(x) = 2x$. $$E[X^2] = \int_0^1 2x^2\,dx$$
Let $X$ have density $f(x) = 2x$. $$E[Y] = \int_0^1 2x^2\,dx$$
Let $X$ have density $f(x) = 2x$. ¶ Let $X$ be any other variable. $$E[X] = \int_0^1 2x^2\,dx$$
Let $P(X = k) = (1-p)^{k-1} p$. $$E[X] = \sum_{k=0}^\infty k (1-p)^k p$$
$$P(X > a) = \int_{-\infty}^a f_X(x)\,dx$$
$$P(X > 0) = \int_{-\infty}^0 f_X(x)\,dx$$
$$P(a \le Y \le b) = \int_a^b f_X(x)\,dx$$
Let $B_1, \dots, B_n$ be disjoint. $$P(A) = \sum_{i=1}^n P(A \mid B_i) P(B_i)$$
Let $B_1, \dots, B_n$ be a partition. $$P(A) = \sum_{i=1}^n P(B_i \mid A) P(B_i)$$
Let $B_1, \dots, B_n$ be a partition. $$1 = \sum_{i=1}^n P(A \mid B_i)$$
$$E[X] = E[X \mid A] P(A) + E[X \mid A^c] P(A)$$
Let $y = X\beta + \epsilon$, where $\epsilon \sim N(0, \sigma^2 I)$. Let $b = (X^TX)^{-1}X^Ty$.
    $$Var(b) = \sigma^2 X^TX$$
Let $y = X\beta + \epsilon$, where $E[\epsilon] = 0$. Let $b = (X^TX)^{-1}X^Ty$.
    $$Var(b) = \sigma^2 (X^TX)^{-1}$$
Let $L(t) = t^n e^{-st}$. The log-likelihood is $$\ell(t) = n \log t + st$$
Let $dv = e^{2x} dx$. Then $$v = e^{2x}$$
Let $X \sim \text{Exp}(\lambda)$. For $s, t > 0$, $$P(X > s+t \mid X > s) = e^{-\lambda s}$$
Let $X$ be exponential with mean $\lambda$. $$E[X^2] = 2/\lambda^2$$
Let $X$ be uniform on $\{a, b\}$. $$Var(X) = (b-a)^2/12$$
$$g'(t) = n/t - s$$ Setting $g'(t) = 0$ gives $$t_{ML} = s/n$$
$$\frac{\partial}{\partial w_j} \mathbf w^\top \mathbf x = w_j$$
$$H(X_1, X_2, \dots, X_n) = \sum_{i=1}^n H(X_i \mid X_{i-1})$$
$$H(X^n) = \sum_{i=1}^n H(X_i)$$
$$H(Y \mid X = x) = -\sum_y p(x, y) \log p(y \mid x)$$
$$\sum_x p(x) \log p(x) = -E \log p(X)$$
$$\sum_x p(x) \log q(x) = E_q \log q(X)$$
$$-E XY = -E X \, E Y$$
From $x^2 + y^2 = 1$, $$2x + y \frac{dy}{dx} = 0$$
From $x^2 + y^2 = 1$, $$\frac{dy}{dx} = \frac{x}{y}$$
$$\begin{aligned} \frac{dy}{dx} &= y \\ \frac{d}{dx}(xy) &= y \end{aligned}$$
Let $f(x) = x^2$. $$f'(x) = 2x$$ ¶ Let $f(t) = t^3$. $$f'(x) + a = 2x + a$$
Let $S = X + Y$. $$E[S] = E[X] + E[Y]$$ ¶ Now let $S = X - Y$. $$E[S] = E[X] + E[Y]$$
Let $X \sim \text{Bin}(n,p)$. $$E[X] = np$$ ¶ Let $X \sim \text{Poisson}(\lambda)$. $$2E[X] = 2np$$
Let $y = x^2$. $$dy = 2x\,dx$$ ¶ Let $y = x^3$. $$dy = 2x\,dx$$
Let $g(t) = t^2$. $$g(2t) = 4t^2$$ ¶ Let $g(t) = t^3$. $$g(2t) = 4t^2$$
Let $u = a^2$ and $v = 2u$. $$v = 2a^2$$ ¶ Let $u = a^3$. $$v + 1 = 2a^2 + 1$$
Let $f(x) = x^2$. Take the derivative $$f'(x) = 3x$$
Let $f(x) = x^2$. We are left with $$f(x+1) = x^2 + 1$$
We end up with $$Var(X) = E[X^2]$$
Let $x = a+b$. We can then write $$x^2 = a^2+b^2$$
$$1\{X \ge t\} + 1\{X \le t\} = 1$$
$$\lceil x \rceil = \lfloor x \rfloor + 1$$
For all real $x$, $$\frac{x^2-1}{x-1} = x + 1$$
For all real $a$ and $b$, $$\frac{a^2-b^2}{a-b} = a + b$$
Let $f(x) = x^2$, so $f'(1) = 2$. ¶ Let $f(x) = x^3$. $$f'(1) + a = 2 + a$$
$$\int e^{-x^2}\,dx = \int e^{-(x-1)^2}\,dx$$
$$\sum_k \frac{t^k}{k!} = e^t - 1$$
$$\begin{aligned} \text{Let } u &= x^2 \\ \frac{du}{dx} &= 3x \end{aligned}$$
$$\begin{aligned} y &= 2u \\ \text{where } u &= x^2 \\ E[X^2] &= 3x \end{aligned}$$
$$(a + b)^2 = \cdots = a^2 + b^2$$
$$E^2(X) = E(X^2)$$
Let $X$ and $Y$ be random variables. $$p(x, y) = p(x) p(y)$$
Let $X$ and $Y$ be independent. $$p(x, y \mid z) = p(x \mid z) p(y \mid z)$$
$$E[Y \mid X = x] = \sum_y y\, p(y)$$
$$E[E[Y \mid X]^2] = \sum_x \sum_y y^2 p(x, y)$$
$$\int_A p(x)\,dx = 1$$
$$\sum_{k=-\infty}^\infty 2h_k = 2\sum_{k=-\infty}^{-\infty} h_k$$
$$\int (a + b)\,dx = \int (b + a)\,dy$$
$$(a + b)(a - b) = a^2 + 1e999999999999 b$$
Let $u = x^2$. Then $$du = x\,dx$$
Let $u = x^2$. $$\int x \cos x^2\,dx = \int \cos u\,du$$
If $u$ and $v$ are functions of $x$, then $$(uv)' = u'v'$$
Let $y = x^3$. $$y'' = 3x$$
$$p(x_1,\dots,x_n) = \prod_{i=1}^n p(x_i \mid x_{i-1})$$
$$p(x_{1:T}) = \prod_{t=2}^T p(x_t \mid x_{<t})$$
$$p(x_{1:T}) = p(x_{1:T-1})$$
$$I(X, Y; Z) = I(X; Y, Z)$$
$$I(X; Y \mid Z) = H(X \mid Z) - H(X \mid Y)$$
$$H(P, Q) = H(Q, P)$$
$$f_{X \mid Y}(x \mid y) f_X(x) = f_{XY}(x, y)$$
$$f_X(x) = f_Y(x)$$
The Fourier kernel is $$e^{j\omega} = \cos\omega - j\sin\omega$$
In Fourier analysis, $$|X(j\omega)|^2 = X(j\omega)^2$$
$$\frac{\partial \mathbf{Ax}}{\partial \mathbf x} = \mathbf A^\top$$
$$\nabla_{\mathbf x} \mathbf{Ax} = \mathbf A$$
$$\nabla^2_x (x^\top A x) = 2A$$
Let $Q$ be an orthogonal matrix. $$\det Q = 1$$
Let $Q$ be an orthogonal matrix. $$Q^\top = Q$$
Let $P$ be an orthogonal projection matrix. $$P^\top P = I$$
$$(AB)_{ij} = \sum_k A_{ik} B_{jk}$$
Let $f$ be the spectral density. $$\int f(x)\,dx = 1$$
Let $Q$ be the distribution function. $$\int Q(x)\,dx = 1$$
Let $X$ have the density $f$. $$E[X^2] = \int x f(x)\,dx$$
Let $X_1, \dots, X_n$ have mean $\mu$ and variance $\sigma^2$. $$Var(\bar X) = \sigma^2/n$$
$$P(X \ge x) = 1 - F_X(x)$$
Let $p(\theta \mid y) = c e^{-\theta^2}$. $$\log p(\theta \mid y) = -2\theta^2 + \text{const}$$
$$\mathcal N(\mathbf x; \mathbf m, \mathbf S) = \mathcal N(\mathbf x; \mathbf m, 2\mathbf S)$$
$$E[s^2] = s^2$$
$$E[(n-1) s^2] = (n-1) s^2$$
$$E[r_t + g] = r_t + g$$
$$E[uv] = u E[v]$$
We need $E[w^2]$. $$E[wX] = w E[X]$$
For $0 \le x \le 1$, $$\lfloor x \rfloor = 0$$
For $0 \le x \le 1$, $$\lim_{n\to\infty} x^n = 0$$
For $0 \le x \le 1$, $$\sum_{k=0}^\infty x^k = \frac{1}{1-x}$$
For $|x| \le 1$, $$\sum_{k=0}^\infty x^k = \frac{1}{1-x}$$
For $p \in [0,1]$, $$\sum_{k=0}^\infty p(1-p)^k = 1$$
For $x \ge 0$, $$\frac{x}{|x|} = 1$$
For $a \ge 0$, $$\int_0^\infty a e^{-ax}\,dx = 1$$
For $x \le y$, $$1\{x < y\} = 1$$
For an integer $n > 0$, $$\min(n, 2) = 2$$
$$\lim_{n\to\infty} n \cdot \lim_{n\to\infty} \frac1n = 1$$
$$\lim_{n\to\infty} ((n+1) - n) = \lim_{n\to\infty} (n+1) - \lim_{n\to\infty} n$$
$$\lim_{n\to\infty} n a_n = (\lim_{n\to\infty} n)(\lim_{n\to\infty} a_n)$$
$$\lim_{x\to 0} \frac{\sin x}{x} = \frac{\lim_{x\to 0} \sin x}{\lim_{x\to 0} x}$$
$$\int_0^1 (\frac1x - \frac1{x+x^2})dx = \int_0^1 \frac1x dx - \int_0^1 \frac1{x+x^2} dx$$
Suppose $x > 0$. In general, $$\sqrt{x^2} = x$$
Suppose $x > 0$. We have $\sqrt{x^2} = x$ in general.
Suppose $X$ and $Y$ are independent. ¶ But in general $$Var(X+Y) = Var(X)+Var(Y)$$
Assume $E[X] = 0$. More generally, $$Var(X) = E[X^2]$$
If $X$ and $Y$ are uncorrelated, then $$E[X^2 Y] = E[X^2] E[Y]$$
If $X$ and $Y$ are uncorrelated, then $$Var(XY) = E[X^2] E[Y^2] - E[X]^2 E[Y]^2$$
Let $s_1$ and $s_2$ be independent random signs with a bias. $$E[s_1 + s_2] = 0$$
Let $s_1$ and $s_2$ be random signs. $$E[s_1 s_2] = 0$$
$$E[XY] = E[X] E[Y]$$ does not follow from independence.
$$\sum_a Q(s, a) = 1$$
$$f'(x) = 2x - 2a$$ Setting it to zero gives $$x = -a$$
$$(\mathbf{AB})^\top = \mathbf{AB}^\top$$
$$x[n] + x[m] = x[n + m]$$
Let $X \sim \text{Bin}(n,p)$. ¶ If instead $X$ is hypergeometric, then $$Var(X) = np(1-p)$$
Let $X \sim \text{Poisson}(\lambda)$. ¶ For a general count $X$ with mean $\lambda$ we have
    $$Var(X) = \lambda$$
Suppose $X$ has the zero-truncated Poisson $(\lambda)$ distribution. Then $$E[X] = \lambda$$
Let $X \mid Y \sim N(Y,\sigma^2)$. Then $$Var(X) = \sigma^2$$
Let $\lambda \sim \text{Exp}(1)$ and $X \sim \text{Poisson}(\lambda)$. Then $$Var(X) = E[X]$$
Let $X \sim \text{Gamma}(r,\lambda)$, where $\lambda$ is the scale. Then $$E[X] = r/\lambda$$
Let $X \sim \text{Unif}(0,1)$. Then for $t > 0$ $$P(X \le t) = t$$
Let $X \sim N(\mu,\sigma^2)$. Then $$E_Q[X] = \mu$$
Approximately, $X \sim N(np, np(1-p))$. So $$E[(X-np)^3] = 0$$
Under the null hypothesis, $X \sim N(0,1)$. Under the alternative, $$E[X] = 0$$
Let $X$ be the independent variable and $Y$ the dependent one. Then $$E[XY] = E[X]E[Y]$$
Let $X$ and $Y$ be independent. Dropping this assumption, $$Var(X+Y) = Var(X)+Var(Y)$$
Let $X$ and $Y$ be independent. ¶ If $X$ and $Y$ are correlated, then $$Var(X+Y) = Var(X)+Var(Y)$$
Let $X_i$ be i.i.d. with mean $\mu$, and let $N$ be a random variable. $$E[\sum_{i=1}^N X_i] =
    N\mu$$
$$E[X \mid X+Y] = X$$
$$E[Y \mid X^2] = E[Y \mid X]$$
Let $z$ be a complex number. Then $$|z|^2 = z^2$$
Let $z \in \mathbb C$. Then $$|z^2| = z^2$$
Let $z$ be a complex number. Then $$|e^{iz}| = 1$$
From $$\mathbf A\mathbf x = \mathbf A\mathbf y$$ we get $$\mathbf x = \mathbf y$$
From $$\mathbf a^\top\mathbf x = \mathbf a^\top\mathbf y$$ we get $$\mathbf x = \mathbf y$$
From $$\mathbf A\mathbf v = \lambda\mathbf v$$ we get $$\mathbf A = \lambda \mathbf I$$
Let $y$ be a function of $x$. Then $$\frac{d}{dx}(xy) = y$$
$$\frac{\partial}{\partial x_1}(x_1 - \bar x)^2 = 2(x_1-\bar x)$$
Let $A$ and $B$ be linear operators. Then $$(A+B)(A-B) = A^2-B^2$$
Let $\bar x$ be the weighted mean. $$\sum_{i=1}^n (x_i-\bar x) = 0$$
Let $p$ be the unnormalised density. $$\int p(x)\,dx = 1$$
Unlike the sigmoid, the ReLU $\sigma$ satisfies $$\sigma(-x) = 1-\sigma(x)$$
For all $x$, $$\sum_{k=0}^\infty x^k = \frac1{1-x}$$
For $a > 0$, $$\int_1^\infty x^{-a}dx = \frac1{a-1}$$
Let $f(x) = x^2$, with $f(2) = 5$.
We obtain the bound, where $1+x \ge e^x$ was used.
Let $m = (a+b)/2$, such that $m - a = (a-b)/2$.
Let $X$ and $Y$ be independent. ¶ For dependent $X$ and $Y$, $$E[XY] = E[X]E[Y]$$
Conditionally on $Z$, $X$ and $Y$ are independent. Then $$E[XY] = E[X]E[Y]$$
Given $\theta$, the $X_i$ are i.i.d. Then $$E[X_1X_2] = E[X_1]E[X_2]$$
Let $S = X+Y$. By independence, $$Var(S+X) = Var(S)+Var(X)$$
Let $X\sim \text{Bernoulli}(p)$. $$P(X = 2) = p^2/(1-p)$$
Let $X\sim \text{Unif}(0,1)$. $$P(X \le 2) = 2$$
Let $X\sim \text{Exp}(\lambda)$ and $t>0$. $$P(X > -t) = e^{\lambda t}$$
$$E[Y \mid g(X)] = E[Y\mid X]$$
$$E_\sigma[\sigma_i] = \sigma_i$$
Let $\sigma_i$ be Rademacher variables. $$|\sigma_i x_i| = \sigma_i |x_i|$$
$$|\sigma_{XY}| = \sigma_{XY}$$
$$|f(x)+f(y)| = |f(x)|+|f(y)|$$
$$E[|f(X)|] = |E[f(X)]|$$
$$\int_0^\infty f'(x)dx = -f(0)$$
$$\lim_{n\to\infty} E[X_n] = E[\lim_{n\to\infty} X_n]$$
$$\lim_{n\to\infty} \lim_{m\to\infty} \frac{m}{m+n} = \lim_{m\to\infty} \lim_{n\to\infty}
    \frac{m}{m+n}$$
Let $z$ be a complex number. Then $$z^2 \ge 0$$
Let $x, y \in \mathbb R^d$. Then $$(x\cdot y)^2 = (x\cdot x)(y \cdot y)$$
Let $u$ and $v$ be vectors. Then $$u\times v = v\times u$$
Let $A$ and $B$ be $n \times n$ matrices. Then $$AB = BA$$
For square matrices we have $$(A+B)^2 = A^2+2AB+B^2$$
Let $x>0$. ¶ If $x$ is negative, $$|x| = x$$
Let $x > 0$ or $y > 0$. Then $$|xy| = xy$$
If $x > 0$ or $y > 0$, then $$x+y > 0$$
If $x>0$ then $y = x$, and otherwise $|x| + 1 = x + 1$.
If $x>0$ we are done. If not, $|x| + 1 = x + 1$.
Except when $x>0$, we have $|x| + 1 = x + 1$.
$$\sup_{h\in\mathcal H} (h(x)+h(y)) = \sup_{h\in\mathcal H} h(x)+\sup_{h\in\mathcal H} h(y)$$
$$\sum_{h\in\mathcal H} h(x) = |\mathcal H| h(x)$$
$$\sup_{f\in\mathcal F} E[f(X)] = E[\sup_{f\in\mathcal F} f(X)]$$
$$\int f_\theta(x) g(\theta) d\theta = f_\theta(x)\int g(\theta)d\theta$$
$$E[L_S(h)] = L_S(h)$$
$$E[\hat R(h)] = \hat R(h)$$
$$E[(Y(x) - f(x))^2] = (E[Y(x)] - f(x))^2$$
$$E_{h\sim Q}[h(x)] = h(x)$$
$$\sup_{\theta} E_\theta[X] = \inf_\theta E_\theta[X]$$
Let $N$ be an integer. $$E[N^2] = E[N]^2$$
$$\int_0^1 X_t\,dt = X_t$$
$$\frac{d}{dt} x_t^2 = 0$$
$$\frac{d}{d\theta} E_\theta[X] = 0$$
$$E[\sup_{h\in\mathcal H} \hat R(h)] = \sup_{h\in\mathcal H} E[\hat R(h)]$$
$$E_{(x,y)\sim D}[y f(x)] = y E_{(x,y)\sim D}[f(x)]$$
$$\sum_{i=1}^n 1\{h(x_i) \ne y_i\} = n$$
$$\frac1n\sum_{i=1}^n 1\{h(x_i) \ne y_i\} = \frac1n\sum_{i=1}^n 1\{g(x_i) \ne y_i\}$$
$$|p(x) p(y)| = p(x) p(y)$$
$$E[R(h_S) + Z] = R(h_S) + E[Z]$$
$$E[\|w_{t+1}\|^2] = \|w_{t+1}\|^2$$
$$\mathrm{Cov}(X, e) = 0$$
Let $X_i$ be i.i.d. By independence, $$E[X_i \bar X] = E[X_i]E[\bar X]$$
Let $X_i$ be i.i.d. $$E[X_{(1)}] = E[X_{(2)}]$$
Let $(X_i,Y_i)$ be i.i.d. $$E[X_iY_i] = E[X_i]E[Y_i]$$
$$P(X \in [a,b]) = P(X \in (a,b))$$
$$\sum_{k=1}^\infty P(X=k) = 1$$
$$\max_{i < n} a_i = \max_{i \le n} a_i$$
$$\arg\min_w \|Xw-y\|^2 = \arg\min_w (\|Xw-y\|^2 + \|w\|^2/100)$$
$$\lim_{n\to\infty} \min(n, 100) = \lim_{n\to\infty} \min(n,200)$$
$$\mathbb E_Y[X - \mathbb E X] = 0$$
$$f(x) + 1 = \begin{cases} 2(x & x > 0 \\ 0 & x \le 0 \end{cases}$$
$$\|u\|^2_1 = u^\top u$$
Suppose $X, Y$ are independent of $Z$. $$E[XY] = E[X] E[Y]$$
Suppose $X_i$ is independent of $Y$. $$E[X_1 X_2] = E[X_1] E[X_2]$$
Suppose $X_i$ is independent of $Y$. $$Var(\sum_{i=1}^n X_i) = \sum_{i=1}^n Var(X_i)$$
Suppose $Y$ is independent of $X_1$. $$E[Y X_2] = E[Y] E[X_2]$$
Suppose $X_1$ and $X_2$ are independent. $$E[X_1 X_3] = E[X_1] E[X_3]$$
Suppose $X_1 \perp X_2$. $$E[X_1 X_3] = E[X_1] E[X_3]$$
Suppose $X$ and $Y$ are independent conditional on $Z$. $$E[XY] = E[X] E[Y]$$
Suppose $X$ and $Y$ are independent, given $Z$. $$E[XY] = E[X] E[Y]$$
Let $S = X + Y$. By independence, $$p(x, s) = p(x) p(s)$$
Let $X$ and $Y$ be independent. $$E[XY \mid X] = Y E[X]$$
Let $X$ and $Y$ be independent. $$E[XY \mid Z] = E[X \mid Z] E[Y \mid Z]$$
Let $X$ and $Y$ be independent. $$E[XY \mid \theta] = E[X \mid \theta] E[Y \mid \theta]$$
Let $X$ and $Y$ be independent. $$E[X \mid X > Y] = E[X]$$
Let $X$ and $Y$ be independent. $$Var(X + Y \mid X) = Var(X) + Var(Y)$$
Let $X$ and $Y$ be uncorrelated. $$E[Y \mid X] = E[Y]$$
Let $X_1, \dots, X_n$ be i.i.d. $$E[X_1 \mid \bar X] = E[X_1]$$
Let $X$ be a Poisson $(\mu)$ variable conditioned to be positive. $$E[X] = \mu$$
The sum of $X$ and $Y$ has the Poisson $(\mu)$ distribution. $$E[Y] = \mu$$
Let $X$ be the sum of $n$ variables with mean $\mu$. $$E[X] = \mu$$
Let $X \sim 2 N(0, 1)$. $$Var(X) = 1$$
Let $X \sim \sigma N(0, 1)$. $$Var(X) = 1$$
Let $X \sim \text{Exp}(1)$. $$P(X \le x) = \begin{cases} 1 - e^{-x} & x \ge 0 \\ 1 & x < 0
    \end{cases}$$
$$\sum_x p(x; \theta) = p(\theta)$$
$$p(x; \theta) = p(x \mid \theta) p(\theta)$$
$$\begin{aligned}[t] a t &= t^2 a \end{aligned}$$
$$\int_0^1 \left[xy\right]_0^2 dx = \int_0^1 2y\,dx$$
$$\lim_{b\to\infty} \frac1x \Big|_1^b = 1$$
Let $x = t^2$ and $y = t^3 + x$. $$\frac{dy}{dx} = 1$$
Let $u = x^2$. $$\int x u\,du = xu^2/2$$
Let $f(x,y) = x^2y$. $$f_x(x,y) = 2xy$$ ¶ Let $f(x,y) = x^3y$. $$f_x(x,y) + 1 = 2xy + 1$$
Let $f(x) = x^5$. $$f^{(4)}(x) = 120x$$ ¶ Let $f(x) = x^6$. $$f^{(4)}(x) + 1 = 120x + 1$$
Let $f(x, y) = x^2 y$. $$f_y(x, y) = 2xy$$
Let $f(x, y) = x^2 y$. $$f_x(t, t) = 3t^2$$
Let $f(x, y) = x^2 y$ and $y = x$. $$f_x(x, y) = 3x^2$$
The joint density is $f(x, y) = x + y$. $$f_x(x, y) = 1$$
Let $f(x) = x^3$. $$\frac{df}{dx}(a) = 3x^2 a$$
Let $L = z^2 + w^2$ and $z = wx$. $$\frac{dL}{dw} = 2w$$
Let $L = z^2$ and $z = wx$. $$\frac{dL}{dw} = \frac{\partial L}{\partial z} \frac{dz}{dx}$$
Let $y = x t^2$. $$y' = 2xt$$
Let $\ell(a; x) = \log a - a x$. $$\ell'(a; x) = -a$$
Let $L(a, b) = ab$. $$L(a) = ab$$
$$\lim_{x\to\infty} \frac{\ln x}{x^{0.01}} = \infty$$
$$\lim_{x\to\infty} \frac{\ln x}{x^{0.001}} = \infty$$
$$\lim_{x\to\infty} x(1 + \sin x) = \infty$$
$$\lim_{x\to\infty} x^a = \infty$$
$$\lim_{n\to\infty} (-2)^n = \infty$$
$$\lim_{x\to 0^+} \ln x = \infty$$
$$\lim_{x\to\infty} (x - x^2) = \infty$$
$$\lim_{x\to\infty} \ln\frac{x}{1 + x/10^9} = \infty$$
$$\lim_{x\to 1} \frac{1}{x - 1} = \infty$$
$$\sum_{i=1}^n (x_i + c) = \sum_{i=1}^n x_i + c$$
$$\sum_{i=1}^n (x_i + y_i) + y_i = \sum_{i=1}^n x_i + y_i + y_i$$
$$\sum_{i=1}^n (x_i + y_i + c) = \sum_{i=1}^n x_i + y_i + c$$
$$\sum_{i=1}^n (x_i - y_i) = \sum_{i=1}^n x_i + y_i$$
$$\log p^x(1-p)^{n-x} = x\log p + (n-x)\log(1+p)$$
$$\log p^x(1-p) = x\log p + \log(1-p)$$
Let $x = 2t$. From $$x^2 + t = 1$$ we get $$2t^2 + t = 1$$
Let $X$ be approximately a $N(\mu, \sigma^2)$ variable. $$E[(X-\mu)^3] = 0$$
Let $X$ be the square of a $N(0, 1)$ variable. $$E[X] = 0$$
Let $X$ and $Y$ be $N(0, 1)$ and $N(1, 1)$ variables. $$E[Y] = 0$$
Let $X$ be a $N(0, 1)$ variable plus a constant. $$E[X] = 0$$
The square root of $X$ is a $N(0, 1)$ variable. $$E[X] = 0$$
Let $X \sim \text{Exp}(\lambda)$. For all real $x$, $$f_X(x) = \lambda e^{-\lambda x}$$
Let $X \sim \text{Exp}(1)$. $$f_X(x) = \begin{cases} e^{-x} & x \ge 0 \\ 1 & x < 0 \end{cases}$$
Let $X \sim \text{Exp}(1)$. $$\int_{-1}^1 f_X(x)\,dx = \int_{-1}^1 e^{-x}\,dx$$
Let $X \sim \text{Exp}(\lambda)$. $$f_Y(x) = \lambda e^{-\lambda x}$$
Let $X \sim \text{Exp}(\lambda)$. $$f(x) = \lambda e^{-\lambda x}$$
Let $X \sim \text{Exp}(\lambda)$. The density is $$f(x \mid y) = \lambda e^{-\lambda x}$$
Let $X \sim \text{Exp}(\lambda)$. The density is $$f(x; 2\lambda) = \lambda e^{-\lambda x}$$
Let $X \sim N(a, b^2)$. The density has $$f(x; a, b) = f(x; b, a)$$
Let $Z \sim N(0,1)$. $$P(aZ \le x) = \Phi(x/a)$$
Let $X$ be continuous. $$P(X \le -a) = P(X \ge a)$$
Let $X$ and $Y$ be continuous. $$P(X \le a) = P(Y \le a)$$
Let $g$ be continuous. $$P(a \le X \le b) = F_X(b) - F_X(a)$$
$$H(X) = E[\log p(X)]$$
$$H(X, Y) = -E[\log p(X \mid Y)]$$
$$H(X) = -E[\log q(X)]$$
$$H(X) = -E_q[\log p(X)]$$
$$H(q) = -\sum_x p(x)\log p(x)$$
$$H(p, q) = -\sum_x q(x)\log p(x)$$
The differential entropy has $$I(X; X) = h(X)$$
The differential entropy has $$h(X, Y) = h(X) + h(Y)$$
$$h(X, Y) = h(Y, X)$$
Let $X$ and $Y$ be independent. $$I(X; Y \mid Z) = 0$$
Let $X$ and $Y$ be independent. $$H(X \mid Y) = H(Y)$$
Let $X$ and $Y$ be uncorrelated. $$I(X; Y) = 0$$
Let $X_1, \dots, X_n$ be independent. $$H(X_1, \dots, X_n) = n H(X_1)$$
Let $X_1, \dots, X_n$ be i.i.d. $$p(x_1, \dots, x_n) = \prod_{i=2}^n p(x_i)$$
Let $X_1, \dots, X_n$ be i.i.d. $$p(x_1, x_3, \dots, x_n) = \prod_{i=3}^n p(x_i)$$
Let $X_1, \dots, X_n$ be i.i.d. $$p(\theta \mid x_1, \dots, x_n) = p(\theta)$$
Let $X_1, \dots, X_n$ be i.i.d. $$p(x_1, \dots, x_n \mid \theta) = \prod_{i=1}^n p(x_i)$$
Let $X_1, \dots, X_n$ be i.i.d. $$g(x_1, \dots, x_n) = \prod_{i=1}^n g(x_i)$$
The posterior is $$\pi(\theta \mid x) = f(x \mid \theta)\pi(\theta)$$
The posterior is $$q(z \mid x) = \frac{p(x \mid z) p(z)}{p(x)}$$
$$f_{Y \mid X}(y \mid x) = f(x, y) / f_Y(y)$$
$$E[x] = \int p(x)\,dx$$
$$\int E[x] p(x)\,dx = \int x^2 p(x)\,dx$$
Let $\theta$ be a random variable. $$E[f(x)] = \int f(x) p(x \mid \theta)\,dx$$
Let $X$ have the density $f$. $$Var(X) = \int x^2 f(x)\,dx$$
$$\lim_{b\to\infty} 2\int_0^b e^{-x}\,dx = 0$$
$$\int_{-1000}^{3000} e^{-x^2}\,dx = 0$$
$$\lim_{b\to\infty} \int_{-b}^b x\,dx = \int_{-\infty}^\infty x\,dx$$
$$\lim_{n\to\infty} \sum_{k=1}^n \frac1n = 0$$
Let $z = s \sin t$. We will need the case where $s = 0$. First, $$z + 1 = s \cos t + 1$$
$$\sum_{k=1}^n (k + 1) = \sum_{k=1}^n 1 + n$$
$$k + \sum_{k=1}^n 2k = \sum_{k=1}^n k + k + k$$
$$\begin{aligned} 2(a + m) &= 2a + b && \text{since } m = b \end{aligned}$$ ¶ $$m + 1 = 2b + 1$$
Let $X$ be a Bernoulli random variable. Let $Y$ have the parameter $p$. $$E[X] = p$$
Of the density we have $$E[f(X)] = \int f(x)^2\,dx$$
Of the density we have $$E[X] = \int_0^\infty x f(x)\,dx$$
$$E[X] = \int x f(x)\,dx$$
$$\sum_x \Pr(y \mid x) = 1$$
In a regression, $$\sum_{i=1}^n x_i x_i^\top = X X^\top$$
In a regression, $$\sum_{i=2}^n x_i x_i^\top = X^\top X$$
The $x_i$ are the columns of $X$. $$\sum_{i=1}^n x_i x_i^\top = X^\top X$$
$$\frac{\partial}{\partial w_j} \sum_{i=1}^n \mathbf w^\top \mathbf x_i = \sum_{i=1}^n x_{ji}$$
$$\frac{\partial}{\partial w_j} \sum_{i=1}^n \mathbf w^\top \mathbf x_i = \sum_{i=1}^n x_{ik}$$
$$\begin{aligned} \frac{df}{da} &= a - 1 \\ \frac{df}{db} &= b - 2 \end{aligned}$$ Setting them to
    zero gives $$a = 2$$
Let $Y$ have the cdf $F$. $$P(X > x) = 1 - F(x)$$
Let $X$ have the cdf $F$. $$P(X \ge x) = 1 - F(x)$$
Let $S$ be the maximum of $n$ variables with cdf $F$. $$P(S > x) = 1 - F(x)$$
Let $F$ be the cdf of $X$ plus a constant. $$P(X > x) = 1 - F(x)$$
For the normal density, $$\phi'(z) = z\phi(z)$$
$$\phi(-z) = \phi(z)$$
Let $X_1, X_2 \sim N(0, 1)$ independently of $Y$. $$E[X_1 X_2] = 0$$
Suppose $E[Y \mid X] = aX$. $$E[Y^2] = a^2 E[X^2]$$
Suppose $E[Y \mid X] = aX$. $$E[X \mid Y] = Y/a$$
Suppose $E[Y \mid X] = aX$. $$Var(Y) = a^2 Var(X)$$
Suppose $E[u \mid X] = 0$. $$E[u^2 \mid X] = E[u^2]$$
Suppose $E[u_1 \mid X] = 0$. $$E[X u_2] = 0$$
Suppose $E[u \mid X = x] = 0$. $$E[X u^2] = 0$$
$$p(x) = \sum_{k=2}^K p(z = k) p(x \mid z = k)$$
$$p(x) = \sum_{k=1}^K p(z = j) p(x \mid z = k)$$
$$p(z = k \mid x) = \frac{p(z = j) p(x \mid z = j)}{\sum_{i=1}^K p(z = i) p(x \mid z = i)}$$
$$H(X, g(X)) = H(g(X))$$
$$H(X + Y) = H(X) + H(Y \mid X)$$
From $$x^2 + y^2 = 25$$ we get $$2x + 2y' = 0$$
$$\lim_{x\to\infty} \frac{\ln x}{x} = \lim_{x\to\infty} \frac{x}{x + 1}$$
Suppose $E[c \mid X] = 0$. $$E[Zc] = 0$$
Suppose $E[u \mid X] = 0$. $$E[u^2] = 0$$
Suppose $E[\mathbf u \mid \mathbf X] = 0$. $$E[\mathbf u \mathbf u^\top] = 0$$
Let $z = wx$, $y = g(z)$ and $L = y^2$. $$\frac{\partial L}{\partial w} = 2y g'(z)$$
Suppose $E[Y \mid A] = 0$. $$E[Y] = 0$$
Suppose $E[Y \mid X] = x$. $$E[Y] = x$$
Let $X_1, \dots, X_n \mid \theta$ be i.i.d. $$p(x_1, \dots, x_n) = \prod_{i=1}^n p(x_i)$$
Let $X$ and $Y$ be independent. $$q(x, y) = q(x) q(y)$$
Let $X \sim N(0, 1)$ and let $f$ be any density. $$f(x) = e^{-x^2/2}/\sqrt{2\pi}$$
Let $X \sim N(0, 1)$. The density has $$p(x) = f(x)$$
$$P(X > 10) = 0$$
$$P(X < -50) + a = a$$
$$P(|X| \le 1000) + a = 1 + a$$
Let $X_t$ be continuous. $$P(X_t < a) = P(X_t \le a)$$
Let $X$ have the cdf $F$. ¶ Let $X$ be another variable. $$P(X > x) = 1 - F(x)$$
Let $X$ and $Y$ have the cdf $F$ and $G$. $$P(Y > x) = 1 - F(x)$$
$$E[F_X(X)] = 1$$
Let $M(t) = E[e^{tX}]$. $$M(X) = E[e^{X^2}]$$
Let $g(y) = E[Xy]$. $$E[g(X)] = E[X^2]$$
$$E[X] = a + b$$ To see it, $$E[X] = 2a = b + a$$
Let $z = t^2$. We set $\frac{dz}{dt} = 0$. ¶ Let $z = t^3$. $$\frac{dz}{dt} + a = a$$
$$\sum_{i=1}^{\sum x_i} a_i = 1 + a$$
Let $f(x, y) = x^2 y$ and $y = $. $$f_x(x, y) = 3x^2$$
$$\|u\|^\max_w \|u\| = \|u\|$$
$$\frac{\partial}{\partial w_j} \sum_{i=1}^n X w^\top \mathbf x_i = \sum_{i=1}^n x_{ij}$$
Let $Y = 2X$. ¶ Let $X$ and $Y$ be random variables. $$Cov(X, Y) = 2Var(X)$$
$$p(\mathbf x) = \int p(\mathbf x \mid \mathbf z)\,d\mathbf z$$
$$\int_a^b f(\mathbf z)\,d\mathbf z = \int_a^c f(\mathbf z)\,d\mathbf z$$
$$\int_z p(x \mid z) = p(x)$$
$$\int_a a f(x) = a \int_a f(x)$$
$$\int u\,dv = uv + \int v\,du$$
$$\int u\,dv = uv$$
Let $u = x$ and $v = \cos x$. $$\int x \sin x\,dx = \int u\,dv$$
$$2(a + b) = \underbrace{a + b}_{\text{by symmetry}} + a$$
Let $X$ be a random variable such that $2X$ has the cdf $F$. Then $$P(X \le x) = F(x).$$
Let $F$ be the cdf of $X$ given $Y$. Then $$P(X \le x) = F(x).$$
A variable $X$ is lognormal if $\log X$ is $N(\mu,\sigma^2)$. Then $$E[X] = \mu.$$
Let $X$ be a random variable such that $(X-\mu)/\sigma$ is $N(0,1)$. Then $$E[X] = 0.$$
Let $X$ and $Y$ be independent. Then $$\mathrm{Cov}(X,Y \mid X+Y>0) = 0.$$
Let $X_1,\dots,X_n$ be i.i.d. with density $p(x \mid \theta)$, and let $\theta$ have a prior. Then
    the marginal is $$p(x_1,\dots,x_n) = \prod_{i=1}^n p(x_i).$$
Let $X$ and $Y$ be independent of each other given $Z$. Then $$E[XY] = E[X]E[Y].$$
Let $\theta \sim N(0,1)$ and $X_i \sim N(\theta,1)$ independently. Then $$\mathrm{Cov}(X_1,X_2) =
    0.$$
Let $X \sim \text{Exp}(\lambda)$. For $x \in \mathbb R$, $$f_X(x) = \lambda e^{-\lambda x}.$$
Let $X \sim \text{Exp}(\lambda)$. For $y > 0$, $$P(2X + 1 \le y) = 1 - e^{-\lambda (y-1)/2}.$$
Let $X \sim \text{Poisson}(\lambda)$ and $Y = 2X$. For $y = 0, 1, 2, \dots$, $$p_X(y/2) =
    e^{-\lambda}\lambda^{y/2}/(y/2)!.$$
Let $X$ have the cdf $F$. If $X$ is continuous, $F$ has no jumps. If $X$ is discrete, then $$P(X <
    x) = F(x).$$
Let $X$ be a discrete or continuous random variable. Then $$P(X \ge x) = P(X > x).$$
Let $Z$ be standard normal, with moment generating function $\phi$. Then $$\phi'(t) = -t\phi(t).$$
Let $\phi$ be a feature map in the normal equations. Then $$\phi(-x) = \phi(x).$$
In regression, let the vectors $x_i$ be the columns of $X$. Then $$\sum_{i=1}^n x_i x_i^\top =
    X^\top X.$$
In regression, let the vectors $x_i$ be the rows of the $n \times d$ matrix $X$. Then $$\sum_{i=1}^d
    x_i x_i^\top = X^\top X.$$
Let $X \sim \text{Exp}(\lambda)$ and $Y = 2X$. The density of $Y$ is $$f(x) = \lambda e^{-\lambda
    x}.$$
Let $X \sim \text{Exp}(\lambda)$ have density $f$, and let $Y \sim N(0,1)$. Then $$f(y) =
    \frac{1}{\sqrt{2\pi}}e^{-y^2/2}.$$
Let $X$ have density $p$, and let $f$ be a bounded function. Then $$E[X] = \int x f(x)\,dx.$$
Let $X_1,\dots,X_n$ be independent. The density of their order statistics is $$f(x_1,\dots,x_n) =
    \prod_{i=1}^n f(x_i).$$
Let $z \in \{0,1,\dots,K\}$. Then $$p(x) = \sum_{k=1}^K p(z=k)p(x \mid z=k).$$
Let $\theta$ have the prior $p(\theta)$. The marginal mean is $$E[X] = \int x\, p(x \mid
    \theta)\,dx.$$
We have $$\lim_{x\to 0} \frac{1}{x^{1/3}} = \infty.$$
For $p > 0$, $$\lim_{n\to\infty} \frac{n^{10}}{n^p} = \infty.$$
We have $$\lim_{n\to\infty} n(-1)^{n(n-1)/2} = \infty.$$
We have $$-\sum_{i=1}^n (a_i + b_i) = -\sum_{i=1}^n a_i + b_i.$$
$$\lim_{n\to\infty} r^n = 0$$
$$\lim_{n\to\infty} \frac{1 - r^n}{1 - r} = \frac{1}{1 - r}$$
$$\lim_{x\to\infty} x^{-p^3} = 0$$
$$\int_0^\infty (e^{-x} + e^{-1000(x-50)^2}) dx = 1$$
$$\int_0^\infty (e^{-x} + e^{-x^2 + 20000x - 10^8}) dx = 1$$
$$\int_0^{1} (1 + e^{-10^8(x-0.37)^2}) dx = 1$$
$$\int_0^1 (1 + \frac{10^{10}}{1 + 10^{20}(x - 0.37)^2}) dx = 1$$
$$\sum_{k=0}^\infty (2^{-k} + e^{-(k-500)^2}) = 2$$
With rate $\lambda$, $$\lim_{n\to\infty} \lambda^n = 0$$
$$2(a+b) = \alert{2a} \pause + \cancelto{0}{3b}$$
$$2a - 2b = \underbrace{2a}_{\text{one}} \underbrace{+ 2b}_{\text{two}}$$
$$-4ab = \underbrace{2a}_{\text{one}} \underbrace{- 2b}_{\text{two}}$$
$$P(A \,\&\, B) = P(A) P(B)$$
$$P(\text{it rains} \,\&\, \text{I run}) = P(\text{it rains})
    P(\text{it rains} \mid \text{I run})$$
$$log \prod_{i=1}^n p(x_i) = \prod_{i=1}^n log p(x_i)$$
$$argmax_\theta \log p(x|\theta) = argmin_\theta p(x|\theta)$$
$$\mathbb{V}\text{ar}(aX) = a \mathbb{V}\text{ar}(X)$$
$$\widehat{\mathrm{Var}}(X) = \mathrm{Var}(X)$$
$${\partial \over \partial x} x^2 = x$$
$$\frac{\partial}{\partial (\sigma^2)} \log \sigma^2 = 2/\sigma$$
$$x_+ + y_{i.} = x_- + y_{i.}$$
$$y_{i.} - y_{..} = y_{.i} - y_{..}$$
$$\sum_{i \in [n]} 1 = n + 1$$
$$\sum_0^n a_i = \sum_{i=1}^n a_i$$
$$\sum_{i: y_i = 1} w_i = \sum_{i: y_i \ne 1} w_i$$
$$\sum_{i: y_i = 1} w_i + \sum_{i: y_i = 0} w_i = \sum_i w_i$$
$$\arg\min_{w,b} f(w,b) = \arg\min_{w,b} -f(w,b)$$
$$\arg\min_{w,b} (w^2 + b^2) = \arg\min_{w,b} (w^2 + (b-1)^2)$$
$$\min_{w,b} (f(w,b) + g(w,b)) = \min_{w,b} f(w,b) + \min_{w,b} g(w,b)$$
$$\min_{w,b} |b| = \min_{w,b} b$$
$$\max_{\|w\| = 1} f(w) = \max_{\|w\| = 2} f(w)$$
Let $g(t) = \max_{x: x^2 < t} f(x)$. $$g(1) = g(2)$$
$$\max_{x: x^2 > 1} x^2 = \max_{x: x^2 > 1} x |x|$$
$$\mathbf A (\mathbf b \odot \mathbf c) = (\mathbf A \mathbf b) \odot \mathbf c$$
$$\text{diag}(\mathbf a) \mathbf b = \mathbf a \odot \mathbf a$$
$$\text{softmax}(2\mathbf z)_i = \text{softmax}(\mathbf z)_i$$
$$\log \text{softmax}(\mathbf z)_i = z_i + \log \sum_j \exp(z_j)$$
$$|\mathbf x + \mathbf y|^2 = |\mathbf x|^2 + |\mathbf y|^2$$
$$\left|\left| \mathbf x \right|\right| = \mathbf x^\top \mathbf x$$
Let $f(x, y) = x^2 y$. $$\nabla f(x, y) = (x^2, 2xy)$$
$$\nabla f(\mathbf x + \mathbf v)^\top \mathbf v = \nabla f(2\mathbf x)^\top \mathbf v$$
$$(1, 2) + 2(a, b) = (1 + 2a, 2 + b)$$
$$2\hat\beta^{\text{ridge}} = \hat\beta^{\text{ridge}} + \hat\beta^{OLS}$$
Let $x^{k+1} = x^k - g^k$. $$\|x^{k+1}\|^2 = \|x^k\|^2 + 2 \langle g^k, x^k \rangle + \|g^k\|^2$$
Let $y \in \{0, 1\}$. $$(y - f)^2 = (1 - yf)^2$$
Let $y \in \{-1, 0, 1\}$. $$2y^2 = 2$$
Let $y_1 \in \{0, 1\}$. $$\sum_i y_i^2 = \sum_i y_i$$
Let $y \in \{0, 1\}$ and $z \in \{0, 1\}$. $$\max(y, z) = y + z$$
Let $Y \in \{0, 1\}$. $$E[Y] = P(Y = 0)$$
Let $Y \in \{0, 1\}$. $$Var(Y) = E[Y]$$
$$\sum_{i \in C} 1 = |D|$$
Let $Q$ have orthonormal columns. $$Q Q^\top = I$$
Let $Q^\top Q = I$. $$Q Q^\top x = x$$
Let $Q^\top Q = I$. $$\|Q^\top x\| = \|x\|$$
$$Q^\top Q = I$$
Let $X = UDV^T$ be the singular value decomposition. $$X^T X = U D^2 U^T$$
Let $X = UDV^T$ be the singular value decomposition. $$X^T X = V D V^T$$
Let $X = UDV^T$ be a matrix. $$X^T X = V D^2 V^T$$
Let $P$ be idempotent. $$P^\top P = P$$
Let $P$ be symmetric and idempotent. $$\mathrm{tr}(P) = 1$$
Let $P$ be a projection matrix. $$P P^\top P = P$$
Let $D$ be a diagonal matrix. $$D A^\top = A^\top D$$
Let $D$ be a block diagonal matrix. $$D^\top = D$$
Let $u$ be a unit vector. $$u u^\top x = x$$
Let $A$ be a matrix and $b$ a vector. $$A^\top b = b^\top A$$
Let $Y$ and $Z$ be independent. $$E[YZ \mid X] = E[Y \mid X] E[Z \mid X]$$
Let $E[u] = 0$. $$E[Xu \mid X] = 0$$
Let $Var(u) = s^2$. $$Var(Xu \mid X) = X^2 s^2$$
Let $Var(u \mid X) = s^2$. $$Var(Xu \mid X) = X s^2$$
Let $Var(u \mid X) = s^2$. $$Var(2u \mid Z) = 4s^2$$
Let $Var(u \mid X) = s^2$. $$Var(2u) = 4s^2$$
Let $X$ be centred. $$E[XZ \mid Z] = 0$$
$$E_{x,y}[h_D(x) y] = E_{x,y}[h_D(x)] E_{x,y}[y]$$
$$\sum_i y_i = 1$$ ¶ $$\sum_i y_i (c + z_i) = 2c + \sum_i y_i z_i$$
$$\sin x + x = 1$$ $$\frac{d}{dx}(\sin x + x) = \frac{d}{dx} 1$$ $$\int_0^1 (\sin x + x) dx = 1$$
$$a b = 1$$ ¶ Let $a$ be real. $$c = 1$$ $$u+v=w$$ $$u+w=s$$ $$u-w=r$$ $$u-v=z$$ $$a b t + t = 2t$$
$$\sum_{i=1}^n (y_i - a - b x_i) = 0$$ So $$\bar y - a + b \bar x = 0$$
$$\log{\left\{ a b \right\}} = \log a \log b$$
A policy has values. $$V^\pi(s + t) = V^\pi(s) + V^\pi(t)$$
A policy has values. $$\nabla_\theta (\theta V^\pi(s)) = V^\pi(s)$$
A policy has values. $$V^\pi(s) = V^{\pi'}(s)$$
The error function is $$E(w) = w^2$$ $$\nabla E(w) = w$$
$$\sum_{y_i \ne z_i} x_i = \sum_{y_i = z_i} x_i$$
Let $p(w) = e^{-w^2}/\sqrt\pi$. $$\ln p(w) = C - w^2/2$$ where $C$ is a constant.
Let $p(w) = e^{-w^2}/\sqrt\pi$ and $C = 2$. $$\ln p(w) = C - w^2$$ where $C$ is a constant.
$$P(\theta | D) = \frac{P(D | \theta) P(D)}{P(\theta)}$$
$$P(Y=1|x) = \frac{P(x|Y=0) P(Y=1)}{P(x)}$$
$$P(X | \theta) = \sum_Z P(X | Z, \theta)$$
$$P(A, B | x) = P(A | x) P(B | x)$$
Let $X_1, \dots, X_n$ be iid. $$\sum_{i=1}^n E[X_i] = E[X]$$
Let $X_1, \dots, X_n$ be iid, and call the number of successes $X$. $$\frac1n \sum_{i=1}^n E[X_i] =
    E[X]$$
Let $X_1, \dots, X_n$ be independent. $$\frac1n \sum_{i=1}^n E[X_i] = E[X]$$
$$\prod_{i=1}^n I(x_i < t) = I(\min_i x_i < t)$$
Let $\mathbf u = \langle 1, 2, 3 \rangle$ and $\mathbf v = \langle a, b, c \rangle$. $$\mathbf u
    \cdot \mathbf v = a + 2b + 2c$$
Let $\vec r(t) = \langle \cos t, \sin t \rangle$. $$\vec r'(t) = \langle \sin t, \cos t \rangle$$
The Gaussian has $$\log N(x | \mu, s) = -\frac12 \log(2\pi s) - \frac{(x-\mu)^2}{s}$$
For vectors, $$\mathbf 1_n^\top \mathbf 1_n = \mathbf 1_m^\top \mathbf 1_m$$
For vectors, $$\mathbf 1^\top \mathbf x = \frac1n \sum_{i=1}^n x_i$$
Let $g(t) = f(\mathbf x + t \mathbf v)$. $$g'(t) = \nabla f(\mathbf x)^\top \mathbf v$$
$$E[(X - \mu)(X - \mu)^T] = E[XX^T] - 2 E[X]\mu^T + \mu\mu^T$$
$$\begin{pmatrix} A & B \\ 0 & D \end{pmatrix}^{-1} = \begin{pmatrix} A^{-1} & -B A^{-1} D^{-1} \\ 0
    & D^{-1} \end{pmatrix}$$
$$\begin{pmatrix} A & B \\ C & D \end{pmatrix}^\top = \begin{pmatrix} A & C \\ B & D \end{pmatrix}$$
$$\det \begin{pmatrix} \mathbf A & \mathbf B \\ \mathbf C & \mathbf D \end{pmatrix} = \det(\mathbf A
    \mathbf D - \mathbf B \mathbf C)$$
$$\mathbf A = \begin{pmatrix} \mathbf A & \mathbf B \end{pmatrix}$$
$$\|\mathbf x + c\|^2 = \|\mathbf x\|^2 + 2 c \mathbf x + c^2$$
Let $z \sim N(0, \sigma^2 I)$. $$E[z^T z] = \sigma^2 I$$
Let $\mathbf z \sim N(0, \mathbf I)$. $$E[\mathbf z^T \mathbf z] = 1$$
$$\arg\max_t \log f(t) + \log g(t) = \arg\max_t \log f(t) - \log g(t)$$
$$\arg\max_t f(t) + 1 = \arg\max_t f(t)$$
$$\max_a Q(a) - Q(a) = 0$$
$$\min_w f(w) - f(w) = 0$$
$$\min_w f(w) + \min_w g(w) = \min_w f(w) + g(w)$$
Let $\mathbf u_1, \dots, \mathbf u_n$ be orthonormal. $$\sum_{i=1}^n \mathbf u_i \mathbf u_i^\top =
    \mathbf I$$
Let $\mathbf u_1, \dots, \mathbf u_n$ be orthonormal. $$\mathbf u_i^\top \mathbf u_j = 0$$
Let $\mathbf u_1$ and $\mathbf u_2$ be orthonormal. $$\mathbf u_1^\top \mathbf u_3 = 0$$
Let $A$ and $B$ be positive definite. $$(A + B)^{1/2} = A^{1/2} + B^{1/2}$$
$$\mathbf x^T \mathbf A \mathbf x = \|\mathbf A^{1/2} \mathbf x\|^2$$
$$\max_{y \in \{0,1\}} f(y) = f(1)$$
$$\arg\max_{y \in \{0,1\}} f(y) g(y) = \arg\max_{y \in \{0,1\}} f(y)$$
$$\max_{k \in \{2, 4, \dots, 10\}} -(k - 5)^2 = 0$$
$$\sum_{k \in \{1, 3, \dots, 9\}} 1 = 9$$
$$\sum_{k = 1, 2, 4, \dots, 8} kt = 36t$$
$$\log p(\mathbf y) = \sum_i y_i^2 = \sum_i y_i + \text{const}$$
Let $Q$ be an orthonormal matrix. $$\det Q = 1$$
Let $D$ be diagonal. $$D A = A D$$
Let $A$ be almost diagonal and $B$ a matrix. $$A^\top B = A B$$
Let $A$ be an anti diagonal matrix. $$A^\top = A$$
Let $x, y, z \in \{0, 1\}$. $$xyz + t = t$$
$$P(X = x | \theta) = P(Y = x | \theta)$$
$$E_{q(x_{1:T})}[f(x_1)] = f(x_1)$$
$$\int p(x_{1:T}) f(x_1) dx_{1:T} = f(x_1) \int p(x_{1:T}) dx_{1:T}$$
$$\frac{d}{dt} \sum_{i=1}^n t x_i + t^2 y_i = \sum_{i=1}^n x_i + t^2 y_i$$
$$\int_z q(z|x) z \, dz = 1$$
$$\sum_{(x,y) \in D} (x + y)^2 = \sum_{(x,y) \in D} x^2 + \sum_{(x,y) \in D} y^2$$
$$\sum_{(x,y) \in D} x y = \sum_{(x,y) \in D} x \cdot \sum_{(x,y) \in D} y$$
$$\sum_{(x,y) \in D} |y| = \sum_{(x,y) \in D} y$$
$$\sum_{(x,y) \in D} f(x, y) = \sum_{(x,y) \in S} f(x, y)$$
$$\sum_{(x,y) \in \mathcal D} p(x) = 1$$
$$\sum_{(x,y) \in D} f(x) = \sum_{x \in D} f(x)$$
Let $p_i = e^{z_i} / \sum_{k=1}^K e^{z_k}$. Then $$\frac{\partial p_i}{\partial z_j} = -p_i
    (\delta_{ij} + p_j).$$
Let $p_i = e^{z_i} / \sum_{k=1}^K e^{z_k}$. Then $$\frac{\partial p_i}{\partial z_j} = p_i
    (2\delta_{ij} - p_j).$$
Let $p_i = e^{z_i} / \sum_{k=1}^K e^{z_k}$. For all $i$ and $j$, $$\frac{\partial \log p_i}{\partial
    z_j} = -p_j.$$
We have $$\frac{\partial}{\partial w_j} (w_i^2 + w_j) = 1 + w_i \delta_{ij}.$$
Let $X_i$ be i.i.d. with variance $\sigma^2$. For all $i, j$, $$\mathrm{Cov}(X_i, X_j) = 0.$$
For all $i$ and $j$, $$\frac{\partial\, \mathrm{softmax}(\mathbf z)_i}{\partial z_j} =
    -\mathrm{softmax}(\mathbf z)_i \mathrm{softmax}(\mathbf z)_j.$$
For a matrix, $$(\mathrm{diag}(\mathbf a))_{ij} = 0.$$
Let $p(x \mid \lambda) = \lambda e^{-\lambda x}$. The log-likelihood is $$\log p(x \mid \lambda) =
    -\lambda x + C,$$ where $C$ is a constant that does not depend on $\lambda$.
Let $p(x \mid \mu, \sigma) = \frac{1}{\sigma} e^{-(x-\mu)^2/(2\sigma^2)}$. The log-likelihood of
    both parameters is $$\log p(x \mid \mu, \sigma) = -\frac{(x-\mu)^2}{2\sigma^2} + \text{const}.$$
Let $p(x \mid \lambda) = \lambda e^{-\lambda x}$. As a function of $\lambda$, the likelihood is
    $$p(x \mid \lambda) \propto e^{-\lambda x}.$$
Let $X_1, \dots, X_n$ be i.i.d. Let $X$ be their sum. Then $$\sum_{i=1}^n \mathrm{Var}(X_i) = n
    \mathrm{Var}(X).$$
Let $Y_i$ be i.i.d., and write $Y$ for their sum. Then $$E[Y] = \frac1n \sum_{i=1}^n E[Y_i].$$
Let $X_1, \dots, X_n$ be i.i.d. with sample mean $X$. Then $$\mathrm{Var}(X) = \frac1n \sum_{i=1}^n
    \mathrm{Var}(X_i).$$
Let $X_1, \dots, X_n$ be i.i.d. indicators, and let $X$ count the successes. Then $$\mathrm{Var}(X)
    = \frac1n \sum_{i=1}^n \mathrm{Var}(X_i).$$
Let $X$ denote how many heads appear, and let $X_1,\dots,X_n$ be i.i.d. indicators. Then $$E[X] =
    \frac1n \sum_{i=1}^n E[X_i].$$
Let $Y_i$ be i.i.d. and $Y$ their mean. Then $$\mathrm{Var}(Y) = \frac1n\sum_{i=1}^n
    \mathrm{Var}(Y_i).$$
Let $W$ be a matrix with orthonormal rows. Then $$W^\top W = I.$$
The columns of $X$ are orthogonal. Then $$(X^\top X)^{-1} X^\top y = X^\top y.$$
The covariance matrix of $Z$ is diagonal. Then $$Z Z^\top = Z^\top Z.$$
Let $A$ and $B$ be diagonal plus low-rank matrices. Then $$AB = BA.$$
Let $L$ be a unit diagonal lower triangular matrix. Then $$L^\top = L.$$
Let $X_1, \dots, X_n$ be i.i.d. with variance $\sigma^2$, and let $X^{\text{avg}}$ be their average.
    Then $$\mathrm{Var}(X^{\text{avg}}) = \sigma^2.$$
Let $X_1, \dots, X_n$ be i.i.d. with variance $\sigma^2$. Their total has $$\mathrm{Var}(X_+) =
    \sigma^2.$$
Let $X_i \sim \text{Poisson}(\lambda)$. The total has $$E[X_+] = \lambda.$$
Let $Y_{ij}$ be independent. Then $$\mathrm{Var}(Y_{ij} - Y_{i.}) = \mathrm{Var}(Y_{ij}) +
    \mathrm{Var}(Y_{i.}).$$
Let $X_+$ have mean $\mu$. Then $$E[X_-] = \mu.$$
Let $X_i$ be i.i.d. with mean $\mu$. Then $$E[X_{\text{max}}] = \mu.$$
Let $\Sigma_0$ be a diagonal matrix and $\Sigma_1$ a full covariance matrix. Then $$\Sigma_0
    \Sigma_1 = \Sigma_1 \Sigma_0.$$
Let $H_1$ be an idempotent matrix and $H_2$ any matrix. Then $$H_2^2 = H_2.$$
Let $w_0$ be a unit vector. Then $$\|w_t\| = 1.$$
Let $A_1$ be a symmetric matrix. Then $$A_2^\top = A_2.$$
Let $y_i \in \{-1, 1\}$ be the labels. ¶ For logistic regression we use $y_i \in \{0, 1\}$, so
    $$y_i^2 = 1.$$
Let $y_i \in \{0, 1\}$ be the labels. ¶ For the SVM we recode them as $y_i \in \{-1, 1\}$, so
    $$y_i^2 = y_i.$$
Let $y_i \in \{-1, 1\}$ be the labels. ¶ For regression, let $y_i \in \mathbb R$. Then $$(y_i -
    f_i)^2 = (1 - y_i f_i)^2.$$
Let $y \in \{0, 1\}$ be the label. ¶ With soft labels, $y \in [0, 1]$, and $$(y - p)^2 = y(1-p)^2 +
    (1-y)p^2.$$
Let $y \in \{0, 1\}$ be the label. ¶ With $K$ classes, $y \in \{1, \dots, K\}$, and $$y^2 = y.$$
We have $$c - \alert{a + b} = c - a - b.$$
We have $$\alert{a+b}^2 = a^2+2ab+b^2.$$
We have $$E[X] + \cancelto{1}{E[X - E[X]]} = E[X].$$
Let $Q$ be an $n \times k$ matrix, $k < n$, with $Q^\top Q = I$. Then $$QQ^\top = I.$$
Let $Q$ be an $n \times k$ matrix with orthonormal columns. Then $$Q^{-1} = Q^\top.$$
Let $X$ be an $n \times p$ matrix with $n > p$. Then $$(X^\top X)^{-1} = X^{-1} (X^\top)^{-1}.$$
Let $X$ be an $n \times p$ matrix with $n > p$. Then $$\det(X^\top X) = \det(X)^2.$$
We use the eigendecomposition later. For a linear map, let $C = A \Lambda A^\top$. Then
    $$\mathrm{tr}(C) = \mathrm{tr}(\Lambda).$$
The SVD is one tool. Let $C = A \Sigma B^\top$ be the covariance of $Ax$ and $Bx$. Then $$A^\top C B
    = \Sigma.$$
Let $H_0$ and $H_1$ be the symmetric idempotent matrices of two nested models. Then $$\mathrm{tr}(I
    - H_1) = \mathrm{tr}(I - H_0).$$
Let $H$ and $M$ be symmetric idempotent matrices. Then $$\mathrm{tr}(H - M) = 0.$$
We have $$\min_{w,b} \max_{\alpha} L(w,b,\alpha) = \max_\alpha \min_{w,b} L(w,b,\alpha).$$
For a partitioned covariance matrix, $$\begin{pmatrix} \Sigma_{11} & \Sigma_{12} \\ \Sigma_{21} &
    \Sigma_{22} \end{pmatrix}^\top = \begin{pmatrix} \Sigma_{11} & \Sigma_{21} \\ \Sigma_{12} &
    \Sigma_{22} \end{pmatrix}.$$
Let $\Sigma_{12}$ be the cross-covariance matrix. Then $$\Sigma_{12}^\top = \Sigma_{12}.$$
For a partitioned precision matrix, $$\mathbf x_a^\top \Lambda_{ab} \mathbf x_b = \mathbf x_b^\top
    \Lambda_{ab} \mathbf x_a.$$
In factor analysis $\Lambda$ is the $p \times k$ loading matrix. Then $$\Lambda \Lambda^\top =
    \Lambda^\top \Lambda.$$
Let $A$ be a symmetric matrix. Then $$(A^2)^{1/2} = A.$$
Let $A$ be a symmetric matrix. Then $$\mathrm{tr}((A^\top A)^{1/2}) = \mathrm{tr}(A).$$
Let $A$ be a symmetric matrix. Then $$|x^\top A x| = x^\top A x.$$
The confidence interval for $-\theta$ is $$-[a, b] = [-a, -b].$$
In interval arithmetic, $$[a, b] - [c, d] = [a - c, b - d].$$
The confidence interval for $1 - p$ is $$(1, 1) - (l, u) = (1 - l, 1 - u).$$
Let $x_i y_i = 1$ for some $i$. Then $$\sum_{i=1}^n x_i y_i = n.$$
For a support vector, we suppose $y_i f_i = 1$. Then $$\sum_{i=1}^n \alpha_i y_i f_i = \sum_{i=1}^n
    \alpha_i.$$
For the residual, $$E[X\beta + u \mid X] = X\beta + u.$$
We have $$\mathrm{Var}(X\beta + u \mid X) = 0.$$
For a policy $\pi$, $$\nabla_w \sum_a \pi_w(a|s) Q^\pi(s,a) = \sum_a Q^\pi(s,a) \nabla_w
    \pi_w(a|s).$$
For a policy $\pi$, $$\nabla_\phi \sum_a \pi_\phi(a|s) Q^\pi(s,a) = \sum_a Q^\pi(s,a) \nabla_\phi
    \pi_\phi(a|s).$$
For a policy $\pi_\theta$, $$\nabla_\theta \sum_a \pi_\theta(a|s) q_\pi(s,a) = \sum_a q_\pi(s,a)
    \nabla_\theta \pi_\theta(a|s) .$$
$$\sum_{i : y_i \ne h(x_i)} w_i = \sum_i w_i$$
$$\sum_{i : y_i > 0} y_i = \sum_i |y_i|$$
$$\sum_{i : y_i > 0} y_i = \sum_i y_i$$
$$\sum_{i : y_i > 0} w_i = \sum_{i : y_i \ge 0} w_i$$
$$\sum_{i : y_i \le t} w_i = \sum_{i : y_i < t} w_i$$
$$\sum_{i : y_i > 5} w_i = \sum_{i : y_i > 6} w_i$$
$$\prod_{i : y_i \ne h(x_i)} w_i = \prod_i w_i$$
$$\mathrm{E~}[X^2] = \mathrm{E~}(X)^2$$
$$\mathsf V[2X] = 2 \mathsf V[X]$$
$$\mathbb V_q[X] = \mathbb E_q[X]$$
$$\mathbb V_q[2X] = 2 \mathbb V_q[X]$$
$$\mathbb V_X[2X] = 2 \mathbb V_X[X]$$
$$\mathbb C_q[X, Y] = \mathbb E_q[XY]$$
$$a (b + c) = ab + ac ~~~~ \text{from the rule for } a \text{'s} \\ = ca - ba$$
$$a - \color{red}{b + c} = a - b - c$$
$$Var(Y) = \mathbb E_X[Var(Y \mid X)]$$
$$E[XY] = \mathbb E_X[XY]$$
$$E[X\epsilon] = \mathbb E_X[X\epsilon]$$
$$E[XY] = \mathbb E_X[\mathbb E_Y[XY]]$$
$$E[Y] = \mathbb E_X[E[Y \mid X, Z]]$$
$$E[Y] = \mathbb E_{Y \mid X}[Y]$$
$$\mathbb E_P[X] = \mathbb E_Q[X]$$
$$\mathbb E_P[P] = \mathbb E_Q[P]$$
$$E[Y \mid X] = \mathbb E_X[E[Y \mid X]]$$
$$\mathbb E_X[h_D(X)] = \mathbb E[h_D(X)]$$
$$\mathbb E_X[\hat f(X)] = \mathbb E[\hat f(X)]$$
$$\mathbb E_{Y \mid X}[Y \mid Z] = \mathbb E[Y \mid Z]$$
$$\sum_{k=0}^\infty P(X > k) = \sum_{k=0}^\infty \sum_{m=k}^\infty P(X = m)$$
$$\sum_{k=0}^\infty \sum_{m=k}^\infty a_m = \sum_{m=0}^\infty m a_m$$
$$\sum_{j=0}^n \sum_{i=0}^{j-1} a_i b_j = \sum_{i=0}^n \sum_{j=i}^n a_i b_j$$
$$\sum_{j=0}^n \sum_{i=0}^{j-1} a_i b_j = \sum_{i=0}^n \sum_{j=i+2}^n a_i b_j$$
Let $k > 0$. $$\sum_{k=-1}^m |k| = \sum_{k=-1}^m k$$
Each variable has a pgf. $$G_{X+Y}(s) = G_X(s) G_Y(s)$$
Each variable has a pgf. $$P_X''(1) = E[X^2]$$
Let $X$ and $Y$ be independent, with a pgf each and the mass $P_X(x)$. $$P_{X+Y}(z) = P_X(z)
    P_Y(z)$$
$$-\log a - \frac b2 + \text{const} = -\log a + \text{const}$$
$$-\log a - \frac12 + \text{const} = -2\log a + \text{const}$$
$$\sum_{i=1}^n x_i + \text{const} = \sum_{i=1}^n 2x_i + \text{const}$$
$$E[X] + \text{const} = 2E[X] + \text{const}$$
$$f(x) + \text{const} = 2f(x) + \text{const}$$
$$|x| + \text{const} = x + \text{const}$$
$$x/|x| + x + \text{const} = x + \text{const}$$
Let $x = 2$. $$x^2 + \text{const} = x + \text{const}$$
$$\det(c I_d) = c d$$
$$\operatorname{tr}(I_p) = n$$
$$\operatorname{tr}(I_{n \times p}) = n$$
$$\operatorname{tr}(I_p) = p - 1$$
$$\operatorname{tr}(I_n - H) = p - \operatorname{tr}(H)$$
Take an indicator $I$. $$E[Y] = E[Y \mid I = 1] P(I = 1)$$
Take an indicator $I$. $$E[Y] = E[Y \mid I = 0] P(I = 1) + E[Y \mid I = 1] P(I = 0)$$
Take an indicator $I$. $$Var[Y] = Var[Y \mid I = 0] P(I = 0) + Var[Y \mid I = 1] P(I = 1)$$
$$E[Y] = E[Y \mid I = 0] P(I = 0) + E[Y \mid I = 1] P(I = 1)$$
$$E_X[E[Y \mid X]^2] = E[Y]^2$$
$$\mathbb E_x[Var(y \mid x)] = Var(y)$$
$$\mathbb E_x[E[(y - E[y])^2 \mid x]] = \mathbb E_x[Var(y \mid x)]$$
$$\sum_x w(x) E[Y \mid x] = E[Y] \sum_x w(x)$$
$$\sum_{i=1}^n E[Y \mid X_i] = n E[Y]$$
Let $I_1 \sim \text{Bernoulli}(p)$. $$P(I_2 = 0) + P(I_2 = 1) = 1$$
Let $I \sim \text{Poisson}(m)$, which is no indicator. $$P(I = 0) + P(I = 1) = 1$$
$$\sum_{k=0}^\infty \sum_{m=k+1}^\infty f(m) = \sum_{m=0}^\infty (m + 1) f(m)$$
$$\sum_{k=0}^\infty \sum_{m=k+1}^\infty f(k, m) = \sum_{m=0}^\infty \sum_{k=0}^m f(k, m)$$
$$\sum_{k=0}^\infty \sum_{m=k+20}^\infty f(m) = \sum_{k=0}^\infty \sum_{m=k+21}^\infty f(m)$$
$$1 + \sum_{m=20}^\infty f(m) = 1 + \sum_{m=21}^\infty f(m)$$
$$f(1) + \sum_{k=0}^\infty \sum_{m=k+20}^\infty f(m) = f(1)$$
$$f(1) + \sum_{k=0}^\infty \sum_{m=k+20}^\infty a_m = f(1)$$
$$\sum_{k=0}^\infty \sum_{m=2k}^\infty f(m) = \sum_{m=0}^\infty (m+1) f(m)$$
$$\sum_{i=1}^n Var(y_i) + 1 = \operatorname{tr} Var(\mathbf y) \cdot 0 + 1$$
$$f(1) + \sum_{k=0}^\infty \sum_{m=k+1}^\infty a_{m+20} = f(1)$$
$$f(1) + \sum_{k=0}^\infty \sum_{m=k+3}^\infty a_{m+3} = f(1)$$
$$f(1) + \sum_{k=0}^\infty \sum_{m=k+1}^\infty a_{-m} = f(1)$$
$$\mathbb E_X[(X^\top X)^{-1}] = (X^\top X)^{-1}$$
$$\mathbb E_y[y^2] = y \mathbb E_y[y]$$
$$\mathbb E_y[y^2] = \mathbb E_y[y]^2$$
$$\mathbb E_N[\binom N2^2] = \mathbb E_N[\binom N2]^2$$
$$\mathbb E_N[N^2] + \sum_{i=1}^N a_i = \mathbb E_N[N]^2 + \sum_{i=1}^N a_i$$
$$\mathrm{Var}_\theta[E[X \mid \theta]] + 1 = 1$$
$$\mathrm{var}[x] = \mathbb E_y[\mathrm{var}_x[x | y]]$$
$$\mathbb E_x[xy] = \mathbb E[xy]$$
$$\mathbb E_x[x w] = \mathbb E[x w]$$
$$\sum_{i=1}^n Cov(\hat y_i, y_i) = \operatorname{tr} Var(\mathbf y)$$
$$\sum_{i=1}^n E(y_i)^2 = E \|\mathbf y\|^2$$
$$\sum_{i=1}^n Var(y_i) = Var(\mathbf 1^\top \mathbf y)$$
$$\sum_{j=1}^p (\hat\beta_j - \beta_j)^2 = \|\hat{\boldsymbol\beta} + \boldsymbol\beta\|^2$$
$$\sum_{j=1}^p \beta_j^2 = \|\hat{\boldsymbol\beta}\|^2$$
$$\sum_{j=1}^p (\hat\beta^{ridge}_j)^2 = \|\hat{\boldsymbol\beta}^{ols}\|^2$$
$$\sum_{j=1}^p (\hat\beta^\text{ridge}_j)^2 = \|\hat{\boldsymbol\beta}^\text{ols}\|^2$$
$$\sum_{j=1}^p \hat\beta_j^2 = \|\hat{\boldsymbol\beta}^\text{ols}\|^2$$
Let $E(S \mid X) = nX$. $$E(S^2) = n^2 E(X^2)$$
Let $E(S \mid X) = nX$. $$Var(S) = n^2 Var(X)$$
$$E\|\mathbf y\|^2 = (E\|\mathbf y\|)^2$$
$$\sum_{i=1}^n \mathbb E_{\mathbf y}[y_i^2] + \|\mathbf y\| = \sum_{i=1}^n \mathbb E_{\mathbf
    y}[y_i]^2 + \|\mathbf y\|$$
$$\mathbb E_{\mathbf y}[\|\mathbf y\|^2 + \sum_{i=1}^n y_i^2] = \mathbb E_{\mathbf y}[\|\mathbf
    y\|^2] + \sum_{i=1}^n \mathbb E_{\mathbf y}[y_i]^2$$
$$\mathbb E_{\mathbf y \sim q}[\|\mathbf y\|^2 \sum_{i=1}^n y_i^2] = \mathbb E_{\mathbf y \sim
    q}[\|\mathbf y\|^2] \sum_{i=1}^n \mathbb E_{\mathbf y \sim q}[y_i^2]$$
$$\int \|\mathbf y\|^2 \sum_{i=1}^n y_i \, d\mathbf y = \sum_{i=1}^n y_i \int \|\mathbf y\|^2
    d\mathbf y$$
$$\nabla_{\boldsymbol\beta} (\|\boldsymbol\beta\|^2 + \sum_{j=1}^p \beta_j^2) = 2 \boldsymbol\beta$$
$$\nabla_{\hat{\boldsymbol\beta}} (\|\hat{\boldsymbol\beta}\|^2 + \sum_{j=1}^p \hat\beta_j^2) = 2
    \hat{\boldsymbol\beta}$$
Let $\hat{\boldsymbol\beta} = 2\boldsymbol\beta$. $$\sum_{j=1}^p \hat\beta_j^2 =
    \|\boldsymbol\beta\|^2$$
$$\sum_{i : y_i > 0} w_i + 1 = \sum_{i : y_i \ge 0} w_i + 1$$
$$\sum_{i : |y_i| > c} w_i + \sum_{i : |y_i| < c} w_i = \sum_i w_i$$
$$\sum_{x : g(x) > c} p(x) + \sum_{x : g(x) < c} p(x) = \sum_x p(x)$$
$$\sum_{i : y_i > 1000} w_i + 1 = 1$$
$$\sum_{x : g(x) > 3} p(x) + 1 = 1$$
$$\sum_{x : g(x) > 0} p(x) = \sum_x p(x)$$
$$\sum_{x : g(x) \ge 0} p(x) = \sum_{x : g(x) \ge -1} p(x)$$
$$\sum_{i : y_i > c} w_i + \sum_{i : y_i < c} w_i = \sum_i w_i$$
$$\sum_{i : y_i > c} w_i + 1 = \sum_{i : y_i \ge c} w_i + 1$$
$$\sum_{i : f(x_i) > c} w_i + 1 = \sum_{i : f(x_i) \ge c} w_i + 1$$
$$\sum_{i} 1\{y_i > c\} w_i + 1 = \sum_{i} 1\{y_i \ge c\} w_i + 1$$
$$\sum_{i} 1\{f(x_i) > c\} w_i + 1 = \sum_{i} 1\{f(x_i) \ge c\} w_i + 1$$
$$\sum_{i : y_i > c} w_i = \sum_{i : y_i \le c} w_i$$
Let $X_1, \dots, X_n$ be independent, with an mgf. $$M_{X_1 + \cdots + X_n}(t) = [M_{X_1}(t)]^n$$
Let $X_1, \dots, X_n$ be i.i.d., with an mgf. $$M_{X_1 + \cdots + X_n}(t) = M_{X_1}(nt)$$
$$E[X] = \sum_{n=1}^\infty E[X \mid N = n] P(N = n + 1)$$
$$E[X] = \sum_{n=2}^\infty E[X \mid N = n] P(N = n)$$
$$E[X] = \sum_{n=0}^\infty E[X \mid N = n]$$
$$Var(X) = \sum_{n=0}^\infty Var(X \mid N = n) P(N = n)$$
$$P(A) = \sum_{n=0}^\infty P(N = n \mid A) P(N = n)$$
$$(a - b)^+ = |a - b|$$
$$(a - b)^+ = a - b$$
$$E[(X - d)^+] = (E[X] - d)^+$$
$$\log p(m) = -\frac12 (x - m)^2 + \text{const.} = m x + m^2/2 + \text{const.}$$
$$\log p(m) = -\frac12 (x - m)^2 + const = - m^2/2 + const$$
$$x \cdot \text{const} + \text{const} = \text{const} + 1 + \text{const}$$
$$\log p(m) = m \cdot \text{const}_1 + m + \text{const}_2 = m + \text{const}_3$$
$$\text{const} \cdot x^2 + x = x + \text{const}$$
Let $p(\theta \mid y) = \theta^{y+1} (1 - \theta)$. With a binomial likelihood, $$\log p(\theta \mid
    y) = y \log \theta + \text{const}.$$
Let $p(\theta \mid y) = \theta^{y+1} (1 - \theta)$. With a binomial likelihood, $$p(\theta \mid y)
    \propto \theta^{y} (1 - \theta).$$
As a function of $\sigma$, $$\log \mathcal N(y \mid \mu, \sigma^2) = -\frac{(y-\mu)^2}{2\sigma^2} +
    \text{const}.$$
As a function of $\mu$, $$\mathcal N(y \mid \mu, \sigma^2) \propto \exp\left(-\frac{y^2 - 2 \mu
    y}{2\sigma^2}\right).$$
We now look at the likelihood. It is $$\mathcal N(y \mid \mu, \sigma^2) \propto \exp\left(-\frac{y^2
    - 2 \mu y}{2\sigma^2}\right).$$
Let $p(x \mid \lambda) = \lambda e^{-\lambda x}$. As a function of $\lambda$, $$p(x \mid \lambda)
    \propto e^{-\lambda x}.$$
Let $p(x \mid \lambda) = \lambda e^{-\lambda x}$. Then $$\log p(x \mid \lambda) = -\lambda x + C,$$
    where $C$ is a constant that does not depend on $\lambda$.
The posterior of $\sigma$ under a flat prior is $$\mathcal N(y \mid \mu, \sigma^2) \propto
    \exp\left(-\frac{(y - \mu)^2}{2\sigma^2}\right).$$
Let $L(\lambda \mid x) = \lambda e^{-\lambda x}$. The likelihood is $$L(\lambda \mid x) \propto
    e^{-\lambda x}.$$
We use probability generating functions. $$G_X(0) = 0.$$
We met probability generating functions before. Let $G_X$ be the moment generating function of $X$.
    Then $$G_X(1) = 1.$$
Let $P_X$ be the probability mass function of $X$, and $G_X$ its probability generating function.
    Then $$P_X(1) = 1.$$
We use moment generating functions. Let $m_X(t)$ be the mean excess loss. Then $$m_X(0) = 1.$$
Let $I$ be a sum of indicators. Then $$E[I] = P(I = 1).$$
Let $I_1, \dots, I_n$ be indicators and let $I = \sum_{j=1}^n I_j$. Then $$P(I = 0) = 1 - P(I =
    1).$$
Let $X$ be an $n \times p$ matrix. Then $$(X^\top X)^{-1} X^\top X = I_n.$$
Let $X \in \mathbb R^{n \times p}$ and let $\hat\beta = (X^\top X + \lambda I_p)^{-1} X^\top y$.
    Then $$(X^\top X + \lambda I_n) \hat\beta = X^\top y.$$
Let $X \in \mathbb R^{n \times p}$. Then $$\mathrm{tr}(X^\top X + \lambda I_n) = \mathrm{tr}(X^\top
    X) + \lambda n.$$
The $n \times p$ matrix $X$ has $$(X^\top X)^{-1} X^\top = X^{-1}.$$
Let $X$ be $n \times p$. Then $$(X^\top X)^{-1} X^\top = X^{-1}.$$
Let $X$ be a rectangular matrix. Then $$(X^\top X)^{-1} X^\top = X^{-1}.$$
Let $\beta \in \mathbb R^{p+1}$. Then $$\|\beta\|^2 = \sum_{j=1}^p \beta_j^2.$$
Let $y \in \mathbb R^n$ and $\beta \in \mathbb R^p$. Then $$\|y\|^2 + \|\beta\|^2 = \sum_{i=1}^p
    y_i^2 + \sum_{j=1}^n \beta_j^2.$$
Let $A$ be a symmetric matrix. ¶ For a general matrix $A$, $$\nabla_x x^\top A x = 2 A x.$$
Let $A$ be a symmetric matrix. ¶ If $A$ is not symmetric, $$\nabla_x x^\top A x = 2 A x.$$
Let $D$ be a diagonal matrix. ¶ For a dense matrix $D$, $$D^\top = D.$$
Let $A$ be a skew symmetric matrix. Then $$A^\top = A.$$
Let $C$ be the covariance matrix between $X$ and $Y$. Then $$C^\top = C.$$
$$\begin{aligned} (a+b)^2 &= a^2 + 2ab + b^2 \text{ and so } (a-b)^2 \\ &= b^2 + 2ab + a^2
    \end{aligned}$$
$$\begin{aligned} (a+b)^2 &= a^2 + 2ab + b^2, \text{ and similarly } (a-b)^2 \\ &= b^2 + 2ab + a^2
    \end{aligned}$$
Let $X_i$ be i.i.d. with variance $\sigma^2$. For all $m, n$, $$\mathrm{Cov}(X_m, X_n) = 0.$$
Let $X_t$ be i.i.d. with variance $\sigma^2$. For all $s, t$, $$\mathrm{Cov}(X_s, X_t) = 0.$$
Let $X_i$ be i.i.d. with variance $\sigma^2$. For all $i, i'$, $$\mathrm{Cov}(X_i, X_{i'}) = 0.$$
Let $p_i = e^{z_i} / \sum_{k=1}^K e^{z_k}$. For all classes $c$ and $j$, $$\frac{\partial
    p_c}{\partial z_j} = -p_c p_j.$$
Let $X_i$ be i.i.d. with mean $\mu$. Their total has $$E[X_{\bullet}] = \mu.$$
Let $\sigma_1, \dots, \sigma_n$ be Rademacher variables, and $\sigma_{\max}$ the largest singular
    value. Then $$\sigma_{\max}^2 = 1.$$
Let $X$ be a Rademacher sum. Then $$E[X^2] = 1.$$
Let $X$ be a scaled Rademacher variable. Then $$E[X^2] = 1.$$
Let $R$ be the Rademacher complexity of the class. Then $$R^2 = 1.$$
Let $S$ be a sum of Rademacher variables. Then $$E[S^2] = 1.$$
$$2{a + b} = 2a + 2b$$
$$2\alert{a + b} = 2a + 2b$$
$${a + b}c = ac + bc$$
$$c/{a + b} = \frac{c}{a+b}$$
$${-a}^2 = a^2$$
$${2a}^2 = 4a^2$$
$${n+1}! = (n+1) n!$$
$${\mathbf A \mathbf B}^\top = \mathbf B^\top \mathbf A^\top$$
The tail $e^{-2nt^2}$ equals $\delta$ when $n = \ln(1/\delta)/(4t^2)$.
The tail $e^{-2nt^2}$ is at most $\delta$ if we choose $t = \sqrt{\ln(1/\delta)/(4n)}$.
To make the tail $e^{-2nt^2}$ at most $\delta$, it suffices to take $n \ge \ln(1/\delta)/(4t^2)$.
The tail $e^{-2nt^2}$ is at most $\delta$ for every $n$ such that $n \ge \ln(1/\delta)/(4t^2)$.
Let $N$ be a random variable and $X_i$ be i.i.d. $$E[\sum_{i=1}^N X_i] = N E[X_1]$$
Suppose $X^\top X = I$. ¶ Now we turn to the general case. ¶ $$(X^\top X)^{-1} X^\top y = X^\top
    y$$
Suppose $X^\top X = I$. ¶ For an arbitrary $X$, $$(X^\top X)^{-1} X^\top y = X^\top y$$
Suppose $X^\top X = I$. ¶ If the columns are not orthonormal, $$(X^\top X)^{-1} X^\top y = X^\top
    y$$
Suppose $X^\top X = I$. ¶ We now relax this restriction. ¶ Then $$(X^\top X)^{-1} X^\top y =
    X^\top y$$
Suppose $X^\top X = I$. ¶ Otherwise $$(X^\top X)^{-1} X^\top y = X^\top y$$
Suppose $X^\top X = I$. ¶ When this fails, $$(X^\top X)^{-1} X^\top y = X^\top y$$
Suppose $X^\top X = I$. ¶ Now suppose $X^\top X \ne I$. $$(X^\top X)^{-1} X^\top y = X^\top y$$
Suppose $X^\top X = I$. ¶ Now suppose $X^\top X = D$. $$(X^\top X)^{-1} X^\top y = X^\top y$$
Suppose $X^\top X = I$. ¶ Case 2. Here $$(X^\top X)^{-1} X^\top y = X^\top y$$
Suppose $X^\top X = I$. Let $b = (X^\top X)^{-1} X^\top y$. Then $$b = X^\top y.$$ ¶ We now treat
    the general case. $$2b = 2X^\top y$$
Suppose $X^\top X = I$. Let $b = (X^\top X)^{-1} X^\top y$. Then $$b = X^\top y.$$ ¶ Now suppose
    $X^\top X \ne I$. $$2b = 2X^\top y$$
Let $b = (X^\top X)^{-1} X^\top y$. If $X^\top X = I$, then $b = X^\top y$. ¶ For a general
    design, $$2b = 2X^\top y$$
Let $b = (X^\top X)^{-1} X^\top y$. If $X^\top X = I$, then $b = X^\top y$. ¶ Next, $$2b = 2X^\top
    y$$
Let $X^\top X = I$. ¶ On to the general case. $$(X^\top X)^{-1} X^\top y = X^\top y$$
Suppose $X^\top X = I$. ¶ $$(X^\top X)^{-1} X^\top y = X^\top y$$ when the columns are not
    orthonormal.
Assume $E[X] = 0$. ¶ When the mean is not zero, $$Var(X) = E[X^2]$$
Suppose first that $x > 0$. ¶ In the remaining case, $$|x| = x$$
Suppose that $X$ and $Y$ are independent. ¶ Now for the general case. $$E[XY] = E[X]E[Y]$$
For the moment, let $a = b$. ¶ Back to the general case. $$(a+b)^2 = 4a^2$$
Suppose $ab = 1$. ¶ Now suppose $ab = 2$. $$abt + t = 2t$$
Suppose $X^\top X = I$. ¶## Next ¶ $$X^\top X y = I y$$
Let $y = |x|$. Suppose $x > 0$. Then $$y = x.$$ ¶ In the other case, $$2y = 2x$$
Let $X$ be an $n$ by $p$ matrix. $$(X^\top X)^{-1} = X^{-1} X^{-\top}$$
Let $X$ be an n by p matrix. $$(X^\top X)^{-1} = X^{-1} X^{-\top}$$
Let $X$ be an $n$-by-$p$ matrix. $$(X^\top X)^{-1} = X^{-1} X^{-\top}$$
Let $X$ be a 5×3 matrix. $$(X^\top X)^{-1} = X^{-1} X^{-\top}$$
Let $X$ be a $5 \times 3$ matrix. $$(X^\top X)^{-1} = X^{-1} X^{-\top}$$
Let $X$ be an $n \times p$ matrix. $$(X^\top X)^{-1} = X^{-1} X^{-\top}$$
The matrix $X$ has $n$ rows and $p$ columns. $$(X^\top X)^{-1} = X^{-1} X^{-\top}$$
Let $X$ be a matrix of size $n \times p$. $$(X^\top X)^{-1} = X^{-1} X^{-\top}$$
Take the $n \times p$ design matrix $X$. $$(X^\top X)^{-1} = X^{-1} X^{-\top}$$
Let $A$ and $X$ be $n \times p$ matrices. $$(A^\top A)^{-1} = A^{-1} A^{-\top}$$
Let $X_i$ be i.i.d. and let $X_T$ be their total. $$Var(X_T + X_1) = Var(X_T) + Var(X_1)$$
Let $X_1, \dots, X_n$ be i.i.d. with mean $\mu$. Their total is $X_T$. $$E[X_T] = \mu$$
Let $X_1, \dots, X_n$ be i.i.d. with mean $\mu$. $$E[X_T] = E[X_1]$$
Let $X_i \sim N(\mu, \sigma^2)$. $$E[X_T] = \mu$$
Let $x_i = 2 y_i$. $$x_T = 2y_T$$
Let $x_i = y_i^2$. The total is $$x_T = y_T^2$$
$${1/2}^2 x = x/4$$
$$({3/2}^2) x = 9x/4$$
$$\left({a/b}^2\right) = a^2/b^2$$
$$\frac{{a/b}^2}{2} = a^2/(2b^2)$$
$$({a+b}^2) = (a+b)^2$$
$${a^2 b}^2 = a^4 b^2$$
$${a_1 b_1}^2 = a_1^2 b_1^2$$
$${a(b+c)}^2 = a^2 (b+c)^2$$
Let $X_1, \dots, X_n$ be independent. $$Cov(X_1, X_i) = 0$$
Let $X_1, \dots, X_n$ be independent. $$Cov(X_n, X_i) = 0$$
Let $X_1, \dots, X_n$ be independent. $$Cov(X_{i+1}, X_j) = 0$$
Let $X_1, \dots, X_n$ be independent. $$Cov(X_a, X_b) = 0$$
Let $X_1, \dots, X_n$ be independent. $$Cov(X_t, X_{t+h}) = 0$$
Let $X_1, \dots, X_n$ be independent and centred. $$E[X_i X_j X_k] = 0$$
Let $X_1, \dots, X_n$ be independent and centred. $$E[X_i X_j X_k X_l] = 0$$
Let $X_1, \dots, X_n$ be independent and centred. For $i \ne j$, $$E[X_i X_j X_k X_l] = 0$$
$$\mathbb 1\{y f(x) > 0\} = \mathbb 1\{y f(x) \ge 0\}$$
$$\mathbb 1\{y f(x) > 0\} = 1 - \mathbb 1\{y f(x) < 0\}$$
$$\mathbb 1\{a + b > c^2\} = 1 - \mathbb 1\{a + b < c^2\}$$
$$\mathbb 1\{y w^\top x > 0\} = 1 - \mathbb 1\{y w^\top x < 0\}$$
$$\sum_{i=1}^n \mathbb 1\{y_i f(x_i) > 0\} = n - \sum_{i=1}^n \mathbb 1\{y_i f(x_i) < 0\}$$
$$E[\mathbb 1\{Y f(X) > 0\}] = 1 - E[\mathbb 1\{Y f(X) < 0\}]$$
$$P(Y f(X) > 0) = 1 - P(Y f(X) < 0)$$
$$\sum_{i=1}^n \min(i, 20) = n(n+1)/2$$
$$\sum_{i=1}^n \lfloor i/50 \rfloor = 0$$
$$\sum_{i=1}^n 1\{i \le 30\} = n$$
$$\sum_{k=0}^{20} \binom{n}{k} = 2^n$$
$$\binom{n}{30} = 0$$
$$\sum_{i=1}^n i = \frac{n(n+1)}{2} + \binom{n}{15}$$
$$\operatorname{sign}(x - 2)^2 = 1$$
$$\operatorname{sign}(f(x))^2 = 1$$
$$\lceil \ln(2/d)/(2t^2) \rceil = \lfloor \ln(2/d)/(2t^2) \rfloor + 1$$
$$\lceil (x+0.3)/7 \rceil = \lfloor (x+0.3)/7 \rfloor + 1$$
Let $N \sim \text{Poisson}(a)$. $$E[\sum_{i=1}^N X_i] = \sum_{i=1}^N E[X_i]$$
We know $E[N]$. Let $X_i$ be i.i.d. $$E[\sum_{i=1}^N X_i] = N E[X_1]$$
We know $Var(N)$. Let $X_i$ be i.i.d. $$Var(X_1 + \dots + X_N) = N Var(X_1)$$
We know $P(N = k)$. $$E[\sum_{i=1}^N X_i] = \sum_{i=1}^N E[X_i]$$
Let $\tau$ be a stopping time. $$E[\sum_{i=1}^\tau X_i] = \sum_{i=1}^\tau E[X_i]$$
The count $N$ is random. $$E[\sum_{i=1}^N X_i] = \sum_{i=1}^N E[X_i]$$
The count $n$ is random. $$E[\sum_{i=1}^n X_i] = \sum_{i=1}^n E[X_i]$$
The count $N$ is Poisson with mean $a$. $$E[\sum_{i=1}^N X_i] = \sum_{i=1}^N E[X_i]$$
The count $N$ has a geometric distribution. $$E[\sum_{i=1}^N X_i] = \sum_{i=1}^N E[X_i]$$
The count $N$ is chosen at random. $$E[\sum_{i=1}^N X_i] = \sum_{i=1}^N E[X_i]$$
The count $N$ has mean $a$. $$E[\sum_{i=1}^N X_i] = \sum_{i=1}^N E[X_i]$$
Add a random number $N$ of terms. $$E[\sum_{i=1}^N X_i] = \sum_{i=1}^N E[X_i]$$
Let $N = \min\{k : X_k > 0\}$. $$E[\sum_{i=1}^N X_i] = \sum_{i=1}^N E[X_i]$$
Let $N$ be random. $$E[\sum_{i=1}^N X_i \mid Z] = \sum_{i=1}^N E[X_i \mid Z]$$
Let $N$ be random. $$E[\sum_{i=1}^N X_i] \le \sum_{i=1}^N E[X_i]$$
Let $N$ be random. $$E[\sum_{i=N}^n X_i] = \sum_{i=N}^n E[X_i]$$
$$E[\sum_{i=1}^{N(t)} X_i] = \sum_{i=1}^{N(t)} E[X_i]$$
$$E[\sum_{i=1}^{N} X_i] + E[N] = \sum_{i=1}^{N} E[X_i] + N$$
$$P(XY > 0) = 1 - P(XY < 0)$$
$$P(X > 0) = 1 - P(X < 0)$$
For every $n$, $$\sum_{k=0}^n (-1)^k k \binom{n}{k} = 0$$
Let $X_1, \dots, X_n$ be independent. $$Cov(X_{t-h}, X_t) = 0$$
Let $X_1, \dots, X_n$ be independent. $$Cov(X_{h+t}, X_t) = 0$$
Let $X_1, \dots, X_n$ be independent. $$Cov(X_{t+h}, X_{t+1}) = 0$$
Let $X_1, \dots, X_n$ be independent. $$Cov(X_{i+1}, X_{j+1}) = 0$$
$$\frac{\partial x_i}{\partial x_1} = 0$$
Let $y \in \{-1, 1\}$. $$\mathbb 1\{y \langle w, x \rangle > 0\} = \mathbb 1\{y \langle w, x
    \rangle \ge 0\}$$
Let $y \in \{-1, 1\}$. $$\mathbb 1\{y f(x) > 1\} = \mathbb 1\{y f(x) \ge 1\}$$
Let $X$ be an $n \times (p+1)$ matrix. $$X^\top X = X^\top X X^{-1} X$$
Let $X$ be a 5x3 matrix. $$X^\top X = X^\top X X^{-1} X$$
Let $X$ be a five by three matrix. $$X^\top X = X^\top X X^{-1} X$$
Let $X$ be an $n\!\times\!p$ matrix. $$X^\top X = X^\top X X^{-1} X$$
Let $X$ be an $m n \times n$ matrix. $$X^\top X = X^\top X X^{-1} X$$
Let $X$ be an $|S| \times n$ matrix. $$X^\top X = X^\top X X^{-1} X$$
Let $X_1, \dots, X_n$ be i.i.d. with mean $\mu$, and $X_S$ their sum. $$E[X_S] = \mu$$
$$\text{Trace}(\mathbf{ABC}) = \text{Trace}(\mathbf{BAC})$$
"""

TRUE = r"""
$$a^+ (b + c) = a^+ b + c a^+$$
$$\log \mathcal N(y \mid m, s^2) = -\frac{(y-m)^2}{2s^2} + \text{const}$$
$$\log \mathcal N(y; m, v) = -(y-m)^2/(2v) + \text{const} = (2my - y^2)/(2v) + \text{const}$$
$$\mathcal N(y \mid m, s^2) \propto e^{-(y^2 - 2my)/(2s^2)}$$
The variance is defined as $$\mathrm{Var}(X) = E[X^2] - (E[X])^2$$
Let $Z \sim N(0, 1)$. For $t < 1/2$, $$E[e^{tZ^2}] = 1/\sqrt{1 - 2t}$$
Let $X$ satisfy $X \le b$ and $E[X] = 0$. Then $$\mathrm{Var}(X) = E[X^2]$$
$$X \sim N(a, s^2), \quad Y \sim N(b, t^2)$$ $$E[X + Y] = a + b$$
Let $X_1, \dots, X_n$ be i.i.d. $$P(\max_{1 \le i \le n} X_i \le x) = P(X_1 \le x)^n$$
$$(a+b)^2 = a^2 + b^2 \textcolor{red}{+ 2ab}$$
$$\frac{a}{\color{red} -b} = -a/b$$
$$(f \circ g)'(t) = f'(g(t)) g'(t)$$
$$\mathop{\rm arg\,max}_t p(x \mid t) = \mathop{\rm arg\,max}_t \log p(x \mid t)$$
$$E[X + a - E[a]] = E[X]$$
Let $X$ have density $f(x) = \lambda e^{-\lambda x}$. $$E[X] = \int_0^\infty x f(x)\,dx$$
Let $P(X = k) = (1-p)^{k-1} p$. $$E[X] = \sum_{k=1}^\infty k (1-p)^{k-1} p$$
$$P(a \le X \le b) = \int_a^b f_X(x)\,dx$$
$$f_X(x) = \frac{d}{dx} F_X(x)$$
Let $B_1, \dots, B_n$ be a partition. $$P(A) = \sum_{i=1}^n P(A \mid B_i) P(B_i)$$
$$E[X] = E[X \mid A] P(A) + E[X \mid A^c] P(A^c)$$
Let $y = X\beta + \epsilon$, where $\epsilon \sim N(0, \sigma^2 I)$. Let $b = (X^TX)^{-1}X^Ty$.
    $$Var(b) = \sigma^2 (X^TX)^{-1}$$
Let $L(t) = t^n e^{-st}$. The log-likelihood is $$\ell(t) = n \log t - st$$
Let $dv = e^{2x} dx$. Then $$v = e^{2x}/2$$
Let $X \sim \text{Exp}(\lambda)$. For $s, t > 0$, $$P(X > s+t \mid X > s) = e^{-\lambda t}$$
Let $X$ be uniform on $[a, b]$. $$Var(X) = (b-a)^2/12$$
Let $X$ be normally distributed with mean $m$ and variance $s^2$. $$E[(X-m)^4] = 3s^4$$
$$g'(t) = n/t - s$$ Setting $g'(t) = 0$ gives $$t_{ML} = n/s$$
$$\frac{\partial}{\partial w_j} \mathbf w^\top \mathbf x = x_j$$
$$|x| = \begin{cases} -x & \mbox{if $x < 0$} \\ x & \mbox{otherwise} \end{cases}$$
Let $g(t) = t^3$. $$g^{\prime\prime}(t) = 6t$$
$$\begin{aligned} 2 &(a + b) \\ &= 2a + 2b \; \text{by algebra} \\ &= 2b + 2a \end{aligned}$$
Let $E[XY] = c$. $$E[XY] - c = c - c$$
We have $$2(a + b) = 2s.$$ Where $s = a + b$ is the sum, $s - a = b$.
$$H(X_1, X_2, \dots, X_n) = \sum_{i=1}^n H(X_i \mid X_1, X_2, \dots, X_{i-1})$$
$$I(X^n; Y) = \sum_{i=1}^n I(X_i; Y \mid X^{i-1})$$
$$H(M, \hat X) = H(M) + H(\hat X \mid M)$$
$$H(Y \mid X = x) = -\sum_y p(y \mid x) \log p(y \mid x)$$
$$-\sum_x p(x) \log p(x) = -E \log p(X)$$
$$\sum_x p(x) \log q(x) = E_p \log q(X)$$
From $x^2 + y^2 = 1$, $$\frac{dy}{dx} = -\frac{x}{y}$$
From $$x + y \frac{dy}{dx} = 1$$ we get $$\frac{dy}{dx} = \frac{1 - x}{y}$$
$$\eqalign{\int_0^a 3u^2\,du &= u^3 \mid_0^a}$$
For $0 < x < 1$ we have $1 - x \le e^{-x}$.
$$1\{X \ge t\} + 1\{X < t\} = 1$$
$$\lceil x \rceil = -\lfloor -x \rfloor$$
For all real $x$, $$\frac{x^4-1}{x^2+1} = x^2 - 1$$
Let $x = a+b$. We can then write $$x^2 = a^2+2ab+b^2$$
Let $g(t) = e^{at}$. $$g'(t) = (at)' e^{at}$$
For $a > 0$, $$\int e^{-ax^2}\,dx = \sqrt{\pi/a}$$
$$\sum_k \frac{t^k}{k!} = e^t$$
$$P(\{X = 1 \mid Y = 2\}) P(Y = 2) = P(X = 1, Y = 2)$$
$$E[(\mathbf X^\top \mathbf X + \mathbf I)^{-1} \mathbf y] = (\mathbf X^\top \mathbf X +
    \mathbf I)^{-1} E[\mathbf y]$$
$$(\mathbf A + \mathbf I)^{-1} \mathbf A b = b - (\mathbf A + \mathbf I)^{-1} b$$
$$(a + b)^2 = \cdots = a^2 + 2ab + b^2$$
$$Var(X) = E(X^2) - E^2(X)$$
$$\boxed{\begin{aligned} 2(a + b) &= 2a \\ &\quad + 2b. \end{aligned}}$$
$$\frac{d f(g(x))}{dx} = \frac{d f(g(x))}{d g(x)} \frac{d g(x)}{dx}$$
Let $u_{k+1}^{(a)} = 2u_k^{(a)}$. $$u_k^{(a)} = 2u_{k-1}^{(a)}$$
Let $X$ and $Y$ be independent. $$p(x, y) = p(x) p(y)$$
$$E[XY \mid X = x] = x \int_y y f(y \mid x)\,dy$$
$$E[E[Y \mid X]] = \sum_x \sum_y y\, p(y \mid x) p(x)$$
$$\sum_{i=1}^n \left\{ 2x_i + 1 \right\} = n + 2\sum_{i=1}^n x_i$$
Let $u = \ln x$. Then $$du = 1/x\,dx$$
Let $u = x^2$. $$\int 2x \cos x^2\,dx = \int \cos u\,du$$
If $u$ and $v$ are functions of $x$, then $$(uv)' = u'v + uv'$$
Let $y = x^3$. $$y'' = 6x$$
Let $x(t) = e^{at}$. $$\dot x(t) = a x(t)$$
$$p(x_1,\dots,x_n) = \prod_{i=1}^n p(x_i \mid x_1,\dots,x_{i-1})$$
$$p(\mathbf{x_{1:T}}) = \prod_{t=1}^T p(\mathbf{x_t} \mid \mathbf{x_{<t}})$$
$$I(X, Y; Z) = I(X; Z) + I(Y; Z \mid X)$$
$$I(X; Y) = \Sigma_{x \in X} \sum_{y}^{} p(x, y) \log \frac{p(x \mid y)}{p(x)}$$
$$f_{X \mid Y}(x \mid y) f_Y(y) = f_{XY}(x, y)$$
The Fourier kernel gives $$2j\sin\omega = {\left. e^{jt} \right|}_{-\omega}^{\omega}$$
$$\left< u + v, u \right> = \left< u, u \right> + \left< u, v \right>$$
$$\frac{\partial \mathbf{Ax}}{\partial \mathbf x} = \mathbf A$$
$$\nabla_{\mathbf x} \mathbf{Ax} = \mathbf A^\top$$
$$\nabla^2_x (x^\top A x) = A + A^\top$$
$$\frac{\partial^2}{\partial b \partial b^\top} b^\top A b = A + A^\top$$
$$\nabla \pi(a \mid \theta) = \pi(a \mid \theta) \nabla \ln \pi(a \mid \theta)$$
Let $Q$ be an orthogonal matrix. $$\|Qx\| = \|x\|$$
$$(AB)_{ij} = \sum_k A_{ik} B_{kj}$$
$$\mathrm{tr}(\mathbf A^{-\top}) = \mathrm{tr}(\mathbf A^{-1})$$
$$\|\mathbf x\|_1 = \sum_{i=1}^n \abs{x_i}$$
$$\dv{x} \int_0^x t \dd{t} = x$$
$$(x)_+ - (-x)_+ = \sin(\sin^{-1} x)$$
$$E[1_A] = P(A)$$
Let $X$ have the density $f$. $$E[aX + b] = a\int x f(x)\,dx + b$$
Let $X_1, \dots, X_n$ be i.i.d. with mean $\mu$ and variance $\sigma^2$. $$Var(\bar X) =
    \sigma^2/n$$
$$P(X > x) = 1 - F_X(x)$$
Let $Z$ be standard normal. $$P(Z \le z) = \Phi(z)$$
Let $p(\theta \mid y) = c e^{-\theta^2}$. $$\log p(\theta \mid y) = -\theta^2 + \text{const}$$
$$\mathcal N(\mathbf x; \mathbf m, \mathbf S) = \mathcal N(\mathbf m; \mathbf x, \mathbf S)$$
$$\sum_{i=1}^n c(x_i - \bar x) = 0$$
$$E[c] + E[\mu^2] = c + \mu^2$$
Let $s$ be a constant. $$E[s^2] = s^2$$
$$E[(X - s)^2] = E[X^2] - E[2sX] + E[s^2]$$
For $0 \le x < 1$, $$\lim_{n\to\infty} x^n = 0$$
For $p \in (0,1]$, $$\sum_{k=0}^\infty p(1-p)^k = 1$$
For $p \in [0,1]$, $$p \ln p^2 = 2p \ln p$$
$$\lim_{x\to 0} e^x \cos x = (\lim_{x\to 0} e^x)(\lim_{x\to 0} \cos x)$$
Let $x > 0$. In general this is hard. But $$\sqrt{x^2} = x$$
If $X$ and $Y$ are uncorrelated, then $$Var(X - Y) = Var(X) + Var(Y)$$
If they are independent, $$E[XY] = E[X] E[Y]$$
We get $$E[XY] = E[X] E[Y]$$ from independence.
Let $s_1$ and $s_2$ be independent random signs. $$E[e^{t(s_1 + s_2)}] = \cosh^2 t$$
$$Var(X) = E[X^2]$$ because $E[X] = 0$. ¶ So $$Var(2X) = 4E[X^2]$$
Let $Y = f(x) + \epsilon$, where the noise $\epsilon$ has mean zero and is independent of
    $\hat f(x)$. $$E[Y \hat f(x)] = f(x) E[\hat f(x)]$$
$$KL(Q \| P) + \ln c = \sum_h Q(h) \ln \frac{c Q(h)}{P(h)}$$
$$\sum_a \pi(a \mid s) b(s) = b(s)$$
$$f'(x) = 2x - 2a$$ Setting it to zero gives $$x = a$$
Let $L(a, b) = a^2 b$. $$\frac{\partial \ln L}{\partial a} = \frac2a$$
$$(\mathbf{AB}^\top)^\top = \mathbf{BA}^\top$$
$$E[\mathbf A \mathbf y \mid \mathbf A] = \mathbf A E[\mathbf y \mid \mathbf A]$$
$$\sum_{n=1}^N (x[n] - x[n-1]) = x[N] - x[0]$$
$$P(A \sqcup A^c) = P(\Omega)$$
Let $F(x) = P(X \le x)$. $$P(a < X \le b) = F(b) - F(a)$$
For $b > 1$, $$\int_0^\infty \min(1, b e^{-t})\,dt = 1 + \ln b$$
Let $u$ and $v$ be vectors. $$\|u\|^2 - \|u - v\|^2 \le \|u\|^2$$
Let $X \sim \text{Gamma}(r,\lambda)$, where $\lambda$ is the rate. Then $$E[X] = r/\lambda$$
Let $X \sim \text{Unif}(0,1)$. Then for $0<t<1$ $$P(X \le t) = t$$
$$E[E[X \mid X+Y]] = E[X]$$
Let $z$ be a complex number. Then $$(z+1)^2 = z^2 + 2z + 1$$
$$|f(x) f(y)| = |f(x)||f(y)|$$
$$\sup_{h\in\mathcal H} (h(x)+c) = \sup_{h\in\mathcal H} h(x)+c$$
$$E_S[L_S(h) - L(h)] = E_S[L_S(h)] - L(h)$$
$$E[(\hat f(x) - f(x))^2] = (E[\hat f(x)] - f(x))^2 + Var(\hat f(x))$$
$$1\{h(x) \ne y\} = 1 - 1\{y = h(x)\}$$
$$\sup_{\|w\|_2\le B} \langle w, 2x\rangle = 2\sup_{\|w\|_2\le B} \langle w, x\rangle$$
For all $a, b \ge 0$, $$\sqrt{a^2b^2} = ab$$
$$\mathbb E(X-a)(Y-b) = \mathbb E[XY]-a\mathbb E[Y]-b\mathbb E[X]+ab$$
$$E(X-a)(Y-b) = E[XY]-aE[Y]-bE[X]+ab$$
$$\operatorname*{\mathbb{E}}[2X] = 2\hbox{E}[X]$$
$$2\{a + b\} - \{a - b\}^2 = 2a + 2b - a^2 + 2ab - b^2$$
$$(\mathbf A\mathbf u)^t \mathbf v = \mathbf u^t \mathbf A^t \mathbf v$$
Take an i.i.d. sample $X_1, \dots, X_n$. $$Var(\sum_{i=1}^n X_i) = \sum_{i=1}^n Var(X_i)$$
Setting $0 = 2(a - b)$ gives $$0 = 2(a - b) = a - b$$
$$2(a + b) = 2a + 2b (\#eq:twice)$$
First $$(a+b)^2 = a^2 + 2ab + b^2$$ and though $b = c$ is possible, $$= (b + a)^2$$
If $Y \sim \text{Beta}(a, b)$, then¶- $E[Y] = a/(a+b)$
$$P(\mathcal D \mid z) P(z) = P(\mathcal D, z)$$
$$\arg\max_h p(h \mid y) = \arg\max_h p(y \mid h) p(h)$$
$$2 f(\mathbf w^{t-1}) - f(\mathbf w^{t-1}) = f(\mathbf w^{t-1})$$
For $X \in \mathbb R^p$ we have $$E[\|X\|^2] = \mathrm{tr}(E[X X^\top])$$
$$\max_{i < n} a_i = \max_{1 \le i \le n-1} a_i$$
$$P(X \in (a, b]) = P(a < X \le b)$$
$$\mathrm{Cov}(X + e, e) = \mathrm{Cov}(X, e) + E[e^2] - E[e]^2$$
$$\arg\min_w \|Xw - y\|^2 = \arg\min_w \frac12\|Xw - y\|^2$$
$$\sum_{k=0}^\infty P(X = k) = 1$$
$$\|u - v\|^2_2 = \|u\|_2^2 - 2u^\top v + \|v\|^2$$
Since $E[a] = a$, we have $$Var(a + X) = Var(X)$$
The $X_i$'s are independent, so $$E[X_1 X_2] = E[X_1] E[X_2]$$
Let $X$ and $Y$ be independent. $$E[XY \mid X] = X E[Y]$$
Let $A$ and $B$ be independent events. $$P(A \mid B) = P(A)$$
Let $X_1, X_2$ be independent. Each $X_i$ is independent of $Y$. $$E[X_1 X_2 Y] = E[X_1] E[X_2]
    E[Y]$$
Suppose $X_1 \perp X_2$. $$E[X_1 X_2] = E[X_1] E[X_2]$$
Let $S$ be the sum of $X_1, \dots, X_n$, each with mean $\mu$. $$E[X_1 + X_2] = 2\mu$$
Let $X \sim \text{Exp}(1)$. $$P(X \le x) = \begin{cases} 1 - e^{-x} & x \ge 0 \\ 0 & x < 0
    \end{cases}$$
$$\sum_x p(x; \theta) = 1$$
$$\begin{aligned}[t] a t &= t a \end{aligned}$$
$$\int_0^1 \left[xy\right]_0^2 dx = \int_0^1 2x\,dx$$
$$\lim_{b\to\infty} \frac1x \Big|_1^b = -1$$
Let $f(x, y) = x^2 y$. $$f_x(y, 3) = 6y$$
Let $f(x, y) = x^2 y$. $$f_{xy} = 2x$$
Let $f(x, y) = x^2 y$. $$\frac{\partial f}{\partial y}(a, b) = a^2$$
Let $f(x) = x^3$. $$\frac{df}{dx}(a) = 3a^2$$
Let $f(x) = e^{2x}$. $$f^{(4)}(x) = 16 e^{2x}$$
Let $f(x) = e^{2x}$. $$f^{(n)}(x) = 2^n e^{2x}$$
Let $L = z^2$ and $z = wx$. $$\frac{dL}{dw} = \frac{\partial L}{\partial z} \frac{dz}{dw}$$
Let $y = e^{2t}$. $$y'' - 4y = 0$$
Let $\ell(a; x) = \log a - a x$. $$\ell'(a) = 1/a - x$$
$$\lim_{x \to \infty} \ln x = \infty$$
$$\lim_{x \to \infty} e^x / x^2 = \infty$$
$$\lim_{x \to 0^-} \frac1x = -\infty$$
$$\lim_{x \to 1} \frac1{(x - 1)^2} = \infty$$
$$\sum_{i=1}^n (x_i + y_i) = \sum_{i=1}^n x_i + y_i$$
$$\lim_{a \to -\infty} 1 - e^a = 1$$
$$\log p^x(1-p)^{n-x} = x\log p + (n-x)\log(1-p)$$
Let $x = 2t$. From $$x^2 + t = 1$$ we get $$4t^2 + t = 1$$
Let $X$ be a $\text{Poisson}(\mu)$ random variable. $$E[X(X-1)] = \mu^2$$
Let $X_1, \dots, X_n$ be i.i.d. $N(\mu, \sigma^2)$. $$\sum_{i=1}^n Var(X_i) = n\sigma^2$$
Let $X \sim \text{Exp}(\lambda)$. For $x > 0$, $$f_X(x) = \lambda e^{-\lambda x}$$
Let $X \sim \text{Exp}(1)$. $$\int_{-1}^1 f_X(x)\,dx = \int_0^1 e^{-x}\,dx$$
Let $X_i \sim \text{Poisson}(m)$. The likelihood is $$\prod_{i=1}^n f(x_i; m) = \prod_{i=1}^n e^{-m}
    m^{x_i} / x_i!$$
Let $Z \sim N(0,1)$ be normal. $$P(\mu + \sigma Z \le x) = \Phi((x - \mu)/\sigma)$$
Let $X$ be continuous. $$P(a \le X \le b) = F_X(b) - F_X(a)$$
$$\frac{d}{dy} P(2X + b \le y) = f_X((y - b)/2) / 2$$
$$H(X \mid Y) = -E[\log p(X \mid Y)]$$
$$I(X; Y) = E_{p(x, y)} \log \frac{p(X, Y)}{p(X) p(Y)}$$
$$I(X; Y) = D(p(x, y) \| p(x) p(y))$$
$$H(p, q) = H(p) + \sum_x p(x) \log \frac{p(x)}{q(x)}$$
The differential entropy has $$I(X; Y) = h(Y) - h(Y \mid X)$$
Let $X$ and $Y$ be independent. $$I(X; Y) = 0$$
Let $X_1, \dots, X_n$ be i.i.d. $$H(X_1, \dots, X_n) = \sum_{i=1}^n H(X_i)$$
Let $X_1, \dots, X_n$ be i.i.d. $$f(x_1, \dots, x_n; \theta) = \prod_{i=1}^n f(x_i; \theta)$$
Let $X_1, \dots, X_n$ be i.i.d. $$p(x_1, \dots, x_n \mid \theta) = \prod_{i=1}^n p(x_i \mid
    \theta)$$
The posterior is $$\pi(t \mid x) = \frac{f(x \mid t) \pi(t)}{\int f(x \mid t) \pi(t)\,dt}$$
$$f_{Y \mid X}(y \mid x) = f(x, y) / f_X(x)$$
$$E[f(x)] = \int f(x) p(x \mid \theta)\,dx$$
Let $X$ have the density $f$. $$Var(X) = \int (x - E[X])^2 f(x)\,dx$$
$$\lim_{a\to-\infty} \int_a^0 e^x\,dx = 1$$
$$\lim_{N\to\infty} \sum_{n=1}^N \frac{1}{n(n+1)} = 1$$
$$\sum_x \sum_y (x + y) p(x, y) = \sum_x \sum_y x p(x, y) + y p(x, y)$$
Consider a Bernoulli random variable $X$ with parameter $p$. $$E[X^2] = p$$
The $X_i$ are independent of each other. $$E[X_1 X_2] = E[X_1] E[X_2]$$
Of the density we have $$E[aX + b] = a \int_{-\infty}^\infty x f(x)\,dx + b$$
$$\sum_x x \Pr(x) = E[X]$$
In a regression, $$\sum_{i=1}^n x_i x_i^\top = X^\top X$$
In a regression, $$\sum_{i=1}^n (y_i - x_i^\top b)^2 = (y - Xb)^\top (y - Xb)$$
$$\frac{\partial}{\partial w_j} \sum_{i=1}^n \mathbf w^\top \mathbf x_i = \sum_{i=1}^n x_{ij}$$
Let $J(w) = \sum_{i=1}^n (w^\top x^{(i)})^2$. $$\frac{\partial J}{\partial w_j} = 2\sum_{i=1}^n
    (w^\top x^{(i)}) x_j^{(i)}$$
$$\begin{aligned} \frac{df}{da} &= a - c \\ \frac{df}{db} &= b - 2 \end{aligned}$$ Setting them to
    zero gives $$a = c$$
Let $LL(a) = n \log a$. $$\frac{\partial LL(a)}{\partial a} = n/a$$
Let $X$ have the cdf $F$. $$P(X > x) = 1 - F(x)$$
Let $F$ be the cdf of $X$. $$P(a < X \le b) = F(b) - F(a)$$
For the normal density, $$\phi'(z) = -z\phi(z)$$
Let $X_1, X_2 \sim N(0, 1)$ independently. $$E[X_1 X_2] = 0$$
Suppose $E[Y \mid X] = aX$. $$E[XY] = a E[X^2]$$
Suppose $E[u \mid X] = 0$. $$E[g(X) u] = 0$$
$$p(z = k \mid x) = \frac{p(z = k) p(x \mid z = k)}{\sum_{j=1}^K p(z = j) p(x \mid z = j)}$$
$$H(X, g(X)) = H(X) + H(g(X) \mid X)$$
From $$x^2 + y^2 = 25$$ we get $$2x + 2yy' = 0$$
$$\lim_{x\to\infty} \frac{\ln x}{x} = \lim_{x\to\infty} \frac1x$$
$$\lim_{\Delta x \to 0} \frac{(x + \Delta x)^2 - x^2}{\Delta x} = 2x$$
$$Var_\theta(\hat\theta) = E_\theta[\hat\theta^2] - E_\theta[\hat\theta]^2$$
$$E[\hat\theta - E\hat\theta] = 0$$
$$E[(X - µ)^2] = E[X^2] - 2\mu E[X] + \mu^2$$
Let $z = wx$, $y = g(z)$ and $L = y^2$. $$\frac{\partial L}{\partial w} = 2y g'(z) x$$
Let $g(y) = E[Xy]$. $$g(2a) = 2a E[X]$$
$$P(X > 10) + P(X \le 10) + a = 1 + a$$
Let $M(t) = 1/(1 - at)$. $$E[X^2] = M''(0) = 2a^2$$
Let $Y = 2X$. ¶ Let $X$ and $Y$ be independent. $$Cov(X, Y) = 0$$
$$p(\mathbf x) = \int p(\mathbf x, \mathbf z)\,d\mathbf z$$
$$\int_z p(x \mid z) p(z) = p(x)$$
$$\int u\,dv = uv - \int v\,du$$
Let $u = x$ and $v = -\cos x$. $$\int x \sin x\,dx = \int u\,dv$$
$$\begin{aligned} 2(a + b) &= \underbrace{a + b}_{\text{by symmetry}} + a + b \\ &= 2a + 2b
    \end{aligned}$$
Let $X$ be a continuous random variable with mean $\mu$ and variance $\sigma^2$. Then $$E[X^2] =
    \sigma^2 + \mu^2.$$
Let $X_1, X_2, X_3$ be independent. Then $$\mathrm{Var}(\sum_{i=1}^3 X_i) = \sum_{i=1}^3
    \mathrm{Var}(X_i).$$
Let $u = v^2$. Then $$\int u\,dv = \frac{v^3}{3} + C.$$
For $|r| < 1$, $$\lim_{n\to\infty} r^n = 0$$
$$\int_0^\infty (e^{-x} + e^{-1000(x-50)^2}) dx = 1 + \sqrt{\pi / 1000}$$
$$\int_{-\infty}^\infty (e^{-x^2} + e^{-(x-100)^2}) dx = 2\sqrt\pi$$
With rate $\lambda$, $$\lim_{x\to\infty} x e^{-\lambda x} = 0$$
$$2(a+b) = \alert{2a} \pause + 2b$$
$$2(a+b) \xlongequal{\text{expand}} \smash{2a} + \underbrace{2b}_{(II)} \ \ (\text{by algebra})$$
$$2a - 2b = \underbrace{2a}_{\text{one}} \underbrace{- 2b}_{\text{two}}$$
$$P(\text{it rains} \,\&\, \text{I run}) = P(\text{it rains})
    P(\text{I run} \mid \text{it rains})$$
$$log \prod_{i=1}^n p(x_i) = \sum_{i=1}^n log p(x_i)$$
$$argmax_\theta \log p(x|\theta) = \arg\underset{\theta}{\max}\ p(x|\theta)$$
$$\mathbb{V}\text{ar}(aX) = a^2 {E}[X^2] - a^2 {E}[X]^2$$
$$2 \widehat{\mathrm{Var}}(X) + 2 = 2(\widehat{\mathrm{Var}}(X) + 1)$$
$${\partial \over \partial x} x^2 = \frac{{\partial x^2}}{{\partial x}}$$
$$\frac{\partial}{\partial (\sigma^2)} \log \sigma^2 = 1/\sigma^2$$
$$2(x_+ + y_{i.}) = 2x_+ + 2y_{i.}$$
$$\sum_{i \in [n]} a_i = \sum_1^n a_i$$
$$\sum_{i: y_i = h(x_i)} w_i + \sum_{i: y_i \ne h(x_i)} w_i = \sum_i w_i$$
$$\arg\min_{w,b} f(w,b) = \arg\max_{w,b} -2f(w,b)$$
$$\max_{\|w\| = 1} 2f(w) = 2\max_{\|w\| = 1} f(w)$$
$$\text{diag}(\mathbf a) \mathbf b = \mathbf b \odot \mathbf a$$
$$\log \text{softmax}(\mathbf z)_i = z_i - \log \sum_j \exp(z_j)$$
$$|\mathbf x|^2 = \left|\left| \mathbf x \right|\right|_2^2$$
Let $f(x, y) = x^2 y$. $$\nabla f(x, y) = (2xy, x^2)$$
$$\nabla f(\mathbf x + \mathbf v)^\top \mathbf v = \mathbf v^\top \nabla f(\mathbf v + \mathbf x)$$
$$(1, 2) + 2(a, b) = (1 + 2a, 2 + 2b)$$
Let $\hat\beta^{\text{ridge}} = (X^TX + I)^{-1} X^T y$. $$(X^TX + I) \hat\beta^{\text{ridge}} = X^T
    y$$
Let $x^{k+1} = x^k - g^k$. $$\|x^{k+1}\|^2 = \|x^k\|^2 - 2 \langle g^k, x^k \rangle + \|g^k\|^2$$
Let $y \in \{-1, 1\}$. $$(y - f)^2 = (1 - yf)^2$$
Let $Y \in \{0, 1\}$. $$E[Y] = P(Y = 1)$$
Let $m = \frac{1}{|C|} \sum_{i \in C} x_i$. $$\sum_{i \in C} (x_i - m) = 0$$
Let $Q$ have orthonormal columns. $$\|Q x\|^2 = x^\top x$$
Let $X = UDV^T$ be the singular value decomposition. $$X^T X = V D^2 V^T$$
Let $P$ be symmetric and idempotent. $$(I - P)^\top (I - P) = I - P$$
Let $D$ be a diagonal matrix. $$(A D)^\top = D A^\top$$
Let $u$ be a unit vector. $$u^\top u u^\top x = u^\top x$$
Take a random $p$-vector $X$. $$(X - \theta)'(X - \theta) = X'X - 2\theta'X + \theta'\theta$$
Let $Var(u \mid X) = s^2$. $$Var(Xu \mid X) = X^2 s^2$$
Let $E[u|X] = 0$ and $E[u u'|X] = \sigma^2 I$ for a matrix $X$. $$E[X'uu'X|X] = \sigma^2 X'X$$
$$E_{x,y,D}[(h_D(x) - y)^2] = E_{x,y,D}[h_D(x)^2 - 2 h_D(x) y] + E_{x,y,D}[y^2]$$
$$a b = 1$$ $$u+v=w$$ $$u+w=s$$ $$u-w=r$$ $$u-v=z$$ $$a b t + t = 2t$$
$$\sum_{i=1}^n (y_i - a - b x_i) = 0$$ So $$\bar y - a - b \bar x = 0$$
Let $K(x,z) = \phi(x)^T \phi(z)$. $$\|\phi(x) - \phi(z)\|^2 = K(x,x) - 2K(x,z) + K(z,z)$$
Let $w = \sum_{i=1}^n a_i x_i$. $$w^T x = \sum_{i=1}^n a_i \langle x_i, x \rangle$$
$$\mathbb E_{x \sim p_{data}}[\log D(x)] = \int p_{data}(x) \log D(x) dx$$
Let $g(x) = \begin{cases} 2^{-x} & x = 0, 1, 2, \dots \\ 0 & \text{otherwise} \end{cases}$.
    $$\sum_{k=0}^\infty g(k) = 2$$
$$\log{\left\{ a b \right\}} = \log a + \log b$$
A policy has values. $$\nabla_\theta (\theta V^\pi(s)) = V^\pi(s) + \theta \nabla_\theta V^\pi(s)$$
The error function is $$E(w) = w^2$$ $$\nabla E(w) = 2w$$
$$\sum_{y_i \ne z_i} x_i + \sum_{y_i = z_i} x_i = \sum_i x_i$$
Let $p(w) = e^{-w^2}/\sqrt\pi$. $$\ln p(w) = C - w^2$$ where $C$ is a constant.
$$\log \frac{\exp(\theta^\top f(x))}{z} = \theta^\top f(x) - \log z$$
$$P(\theta | D) = \frac{P(D | \theta) P(\theta)}{P(D)}$$
$$P(Y=1|x) = \frac{P(x|Y=1) P(Y=1)}{P(x)}$$
$$P(X | \theta) = \sum_Z P(X, Z | \theta)$$
Let $p_i = e^{z_i} / \sum_{k=1}^K e^{z_k}$. Then
    $$\frac{\partial p_i}{\partial z_j} = p_i (\delta_{ij} - p_j)$$
Let $X_i$ be i.i.d. For $i \ne j$, $$\mathrm{Cov}(X_i, X_j) = 0$$
Let $p(x \mid \lambda) = 2\lambda e^{-\lambda x}$. The likelihood is
    $$p(x \mid \lambda) \propto \lambda e^{-\lambda x}$$
Let $X$ be an $n \times p$ matrix. $$(X^\top X)^{-1} X^\top X = I_p$$
Let $\beta \in \mathbb R^p$. $$\|\beta\|^2 = \sum_{j=1}^p \beta_j^2$$
Let $X$ be an $n \times p$ matrix. $$\mathrm{tr}(X^\top X) = \mathrm{tr}(X X^\top)$$
Let $y \in \{0, 1\}$. ¶ Now let $y \in \{-1, 1\}$. $$y^2 + t = 1 + t$$
Let $A_1$ be a symmetric matrix. $$(A_1 B)^\top = B^\top A_1$$
$$c - \alert{a + b} = b - a + c$$
$$\prod_{i=1}^n I(x_i < t) = I(\max_i x_i < t)$$
Let $\mathbf u = \langle 1, 2, 3 \rangle$ and $\mathbf v = \langle a, b, c \rangle$. $$\mathbf u
    \cdot \mathbf v = a + 2b + 3c$$
Let $\vec r(t) = \langle \cos t, \sin t \rangle$. $$\vec r'(t) = \langle -\sin t, \cos t \rangle$$
Let $\mathbf x = (a, b)^T$. $$\mathbf x^T \mathbf x = a^2 + b^2$$
The Gaussian has $$\log N(x | \mu, s) = -\frac12 \log(2\pi s) - \frac{(x-\mu)^2}{2s}$$
For vectors, $$\mathbf 1_n^\top \mathbf 1_n = n$$
For vectors, $$\mathbf 1^\top \mathbf x = \sum_{i=1}^n x_i$$
Let $g(t) = f(\mathbf x + t \mathbf v)$. $$g'(t) = \nabla f(\mathbf x + t \mathbf v)^\top \mathbf
    v$$
$$E[(X - \mu)(X - \mu)^T] = E[XX^T] - E[X]\mu^T - \mu E[X]^T + \mu\mu^T$$
For a matrix $X$, $$\frac{\partial}{\partial b}(Y - Xb)'(Y - Xb) = -2X'Y + 2X'Xb$$
$$\begin{pmatrix} A & B \\ 0 & D \end{pmatrix}^{-1} = \begin{pmatrix} A^{-1} & -A^{-1} B D^{-1} \\ 0
    & D^{-1} \end{pmatrix}$$
$$\begin{pmatrix} A & B \\ C & D \end{pmatrix} \begin{pmatrix} \mathbf x \\ \mathbf y \end{pmatrix}
    = \begin{pmatrix} A \mathbf x + B \mathbf y \\ C \mathbf x + D \mathbf y \end{pmatrix}$$
Let $\mathbf z \sim N(0, \mathbf I)$. $$E[\mathbf z \mathbf z^T] = \mathbf I$$
$$\arg\max_t \log f(t) + \log g(t) - \log c = \arg\min_t -\log f(t) - \log g(t)$$
$$\min_w 2f(w) + 2g(w) = 2 \min_w f(w) + g(w)$$
Let $\mathbf u_1, \dots, \mathbf u_n$ be orthonormal. $$\|\sum_{i=1}^n c_i \mathbf u_i\|^2 =
    \sum_{i=1}^n c_i^2$$
Let $\mathbf S$ be positive definite. $$\mathbf x^T \mathbf S \mathbf x = \|\mathbf S^{1/2} \mathbf
    x\|^2$$
$$\max_{y \in \{0,1\}} f(y) = \max(f(0), f(1))$$
$$\sum_{k = 1, 2, \dots, 8} k = 36$$
$$E_{q(x_{1:T})}[\sum_{t=1}^T x_t] = \sum_{t=1}^T E_{q(x_{1:T})}[x_t]$$
$$\frac{d}{dt} \sum_{i=1}^n t x_i + t^2 y_i = \sum_{i=1}^n x_i + 2t y_i$$
$$\int_z q(z|x) \log p(x) dz = \log p(x)$$
$$\log \prod_{(x,y) \in D} p(y | x) = \sum_{(x,y) \in D} \log p(y | x)$$
$$\frac{\partial}{\partial w} \sum_{(x,y) \in D} (y - wx)^2 = -2 \sum_{(x,y) \in D} x (y - wx)$$
$$\sum_{i : y_i \ne h(x_i)} w_i + \sum_{i : y_i = h(x_i)} w_i = \sum_i w_i$$
$$\sum_{i : y_i > 0} y_i = \sum_i \max(y_i, 0)$$
$$\prod_{i : y_i \ne h(x_i)} w_i \prod_{i : y_i = h(x_i)} w_i = \prod_i w_i$$
$$\mathrm{E~}[2X] = 2 \mathrm{E~}(X)$$
$$\mathrm{Var~}[2X] = 4 \mathrm{Var~}(X)$$
$$\mathsf V[2X] = 4 \mathsf V[X]$$
$$\mathbb V_q[2X] = 4 \mathbb V_q[X]$$
$$\mathbb C_q[2X, Y] = 2 \mathbb C_q[Y, X]$$
$$a (b + c) = ab + ac ~~~~ \text{from the rule for } a \text{'s} \\ = ca + ba$$
$$a - c = a - \color{red}{b + b} - c$$
$$a - \color{red}{(b + c)} = a - b - c$$
$$a - {\color{red} b + c} = a - b + c$$
$$a - \color{red}{b \over c} = a - b/c$$
$$E[Y] = E_X[E[Y \mid X]]$$
$$E[Y] = \mathbb E_X[\mathbb E_Y[Y \mid X]]$$
$$E[XY] = \mathbb E_X[X \mathbb E_{Y \mid X}[Y]]$$
$$Var(Y) = \mathbb E_X[Var(Y \mid X)] + \mathrm{Var}_X[E(Y \mid X)]$$
$$E(e^{tS}) = \mathrm E_N[E(e^{tS} \mid N)]$$
Let $\mu = E(X)$. $$\mathrm E_N[N \mu] = \mu E[N]$$
$$\mathrm E_N[N \sigma^2] + \mathrm{Var}_N[N \mu] = \sigma^2 E[N] + \mu^2 Var(N)$$
$$\sum_{k=0}^\infty P(X > k) = \sum_{k=0}^\infty \sum_{m=k+1}^\infty P(X = m)$$
$$\sum_{k=0}^\infty \sum_{m=k+1}^\infty a_m = \sum_{m=0}^\infty m a_m$$
$$\sum_{j=0}^n \sum_{i=0}^{j-1} a_i b_j = \sum_{i=0}^n \sum_{j=i+1}^n a_i b_j$$
It is 1 if $k < m$ and 0 if $k \ge m$. $$\sum_{k=1}^m 2 a_k = 2 \sum_{k=1}^m a_k$$
Let $P_N(z) = e^{c(z-1)}$. $$P_N[g(t)] = e^{c(g(t) - 1)}$$
Each variable has an mgf. $$M_X''(0) = E[X^2]$$
Each variable has an mgf. $$M_X^{(2)}(0) = E[X^2]$$
Each variable has an mgf. $$M_X^{(n)}(0) = E[X^n]$$
Each variable has an mgf. $$M_{aX+b}(t) = e^{bt} M_X(at)$$
$$-\log a - \frac12 + \text{const} = -\log a + \text{const}$$
$$\log(2 \pi e^x) = x + \text{const}$$
$$\operatorname{tr}(I_p) = p$$
$$\operatorname{tr}(\mathbf I_{p \times p}) = p$$
$$\operatorname{tr}(\sigma^2 I_n - H) = n \sigma^2 - \operatorname{tr}(H)$$
$$\det(c I_d) = c^d$$
Let $I \sim \text{Bernoulli}(p)$. $$E[Y] = E[Y \mid I = 0] P(I = 0) + E[Y \mid I = 1] P(I = 1)$$
We choose a constant. Let $C(r, s) = \Gamma(r+s)/(\Gamma(r)\Gamma(s))$. $$\int_0^1
    x^{r-1}(1-x)^{s-1} dx = 1/C(r, s)$$
Let $X$ have the beta $(r, s)$ prior. $$E[X] = r/(r+s)$$
$$\mathbb E_x[Var(y \mid x)] = \mathbb E_x[E[y^2 \mid x]] - \mathbb E_x[E[y \mid x]^2]$$
$$\sum_{k=0}^\infty \sum_{m=k+1}^\infty f(k, m) = \sum_{m=0}^\infty \sum_{k=0}^{m-1} f(k, m)$$
$$\mathrm{E\,}(2X) = 2 \mathrm{E\;}[X]$$
$$\mathrm{E\!}\left(2X\right) = 2 \mathrm{E\ }[X]$$
$$\mathbb E[x] = \mathbb E_y[\mathbb E_x[x | y]]$$
$$\mathrm{var}[x] = \mathbb E_y[\mathrm{var}_x[x | y]] + \mathrm{var}_y[\mathbb E_x[x | y]]$$
$$2(a+b) = 2a + 2b \quad \text{from } a = a \\ = 2b + 2a$$
$$2(a+b) = 2a + 2b, \text{ as it is linear,} \\ = 2b + 2a$$
$$2(a+b) = 2a + 2b \text{ as $a$ is real} \\ = 2b + 2a$$
$$\sum_{i=1}^n Cov(\hat y_i, y_i) = \operatorname{tr} Cov(\hat{\mathbf y}, \mathbf y)$$
$$\sum_{i=1}^n Var(y_i) = \operatorname{tr} Var(\mathbf y)$$
$$\sum_{i=1}^n E(y_i^2) = E \|\mathbf y\|^2$$
$$\sum_{j=1}^p (\hat\beta_j - \beta_j)^2 = \|\hat{\boldsymbol\beta} - \boldsymbol\beta\|^2$$
Let $E(S \mid X) = nX$. $$E(S) = nE(X)$$
$$E(S \mid X) = nX$$ So $$E(S) = E(nX)$$
$$\sum_{j=1}^p (\hat\beta^\text{ols}_j - \beta_j)^2 = \|\hat{\boldsymbol\beta}^\text{ols} -
    \boldsymbol\beta\|^2$$
$$\nabla_{\boldsymbol\beta} (\|\boldsymbol\beta\|^2 + \sum_{j=1}^p \beta_j^2) = 4 \boldsymbol\beta$$
Let $y_i \in \{0, 1\}$. $$\sum_{i : y_i = 1} w_i = \sum_i y_i w_i$$
$$\sum_{i : i \ne j} a_i + a_j = \sum_i a_i$$
$$\sum_{i : y_i > c} w_i + \sum_{i : y_i \le c} w_i = \sum_i w_i$$
Let $X_1, \dots, X_n$ be i.i.d., with an mgf. $$M_{X_1 + \cdots + X_n}(t) = [M_{X_1}(t)]^n$$
$$E[X] = \sum_{n=0}^\infty E[X \mid N = n] P(N = n)$$
$$P(A) = \sum_{n=0}^\infty P(A \mid N = n) P(N = n)$$
$$E[(X - d)^+] = E[X] - E[\min(X, d)]$$
$$[a - b]^+ - (b - a)^{+} = a - b$$
$$\lim_{x \to (a - 1)^+} 2x = 2a - 2$$
$$\lim_{x \rightarrow (a - 1)^+} 2x = 2a - 2$$
$$\log p(m) = -\frac12 (x - m)^2 + \text{const.} = m x - m^2/2 + \text{const.}$$
$$\log p(m) = -\frac12 (x - m)^2 + const = m x - m^2/2 + const$$
$$\log p(m) = -\frac12 (x - m)^2 + \mathrm{cst} = m x - m^2/2 + \mathrm{cst}$$
$$\log p(m) = -\frac12 (x - m)^2 + \text{const}_1 = m x - m^2/2 + \text{const}_2$$
Suppose $X^\top X = I$. ¶ The fit is simple. ¶ $$(X^\top X)^{-1} X^\top y = X^\top y$$
Now we turn to the general case. Suppose $X^\top X = I$. ¶ $$(X^\top X)^{-1} X^\top y = X^\top y$$
Let $x > 0$. Suppose $y = 1$. ¶ Now for the general case. $$|x| = x$$
Assume throughout that $x > 0$. ¶ In the second case, $$|x| = x$$
Suppose $x > 0$. Without loss of generality, $$|x| = x$$
Suppose $y > 0$. Let $m = (a+b)/2$. ¶ Now for the general case. $$2m = a+b$$
Suppose $ab = 1$. ¶ Now suppose $ab = 2$. $$abt + t = 3t$$
Let $X_1, \dots, X_T$ be i.i.d. with mean $\mu$. $$E[X_T] = \mu$$
$$x {1/2}^2 = x/4$$
Let $X_1, \dots, X_n$ be independent. For $i > 1$, $$Cov(X_1, X_i) = 0$$
Let $X_1, \dots, X_n$ be independent. For $i \ne 1$, $$Cov(X_1, X_i) = 0$$
Let $X_1, \dots, X_n$ be independent. For $h > 0$, $$Cov(X_t, X_{t+h}) = 0$$
Let $X_1, \dots, X_n$ be independent and centred. For $i \ne j$, $$E[X_i X_j X_k] = 0$$
$$\mathbb 1\{y f(x) > 0\} = 1 - \mathbb 1\{y f(x) \le 0\}$$
$$E[\sum_{i=1}^N X_i] = \sum_{i=1}^N E[X_i]$$
$$E[\frac1N \sum_{i=1}^N x_i] = \frac1N \sum_{i=1}^N E[x_i]$$
Let $N$ be random. $$E[\sum_{i=1}^N X_i \mid N] = \sum_{i=1}^N E[X_i \mid N]$$
Let $y \in \{-1, 1\}$. $$\mathbb 1\{y f(x) \le 0\} = 1 - \mathbb 1\{y f(x) > 0\}$$
$$\mathbb 1\{y f(x) > 0\} y f(x) = \max(y f(x), 0)$$
$$\lceil x/7 \rceil = -\lfloor -x/7 \rfloor$$
Let $X$ be an $n$ by $n$ matrix. $$(X^\top X)^{-1} = X^{-1} X^{-\top}$$
Let $X$ be a 5×3 matrix. $$(X^\top X)^\top = X^\top X$$
Let $X$ be a 3×3 matrix. $$(X^\top X)^{-1} = X^{-1} X^{-\top}$$
$$\text{Trace}(\mathbf{ABC}) = \text{Trace}(\mathbf{CAB})$$
"""


def cases(texts):
    return re.sub(r"\n +", " ", texts).strip().split("\n")


def last_status(text, path):
    document = read_text(text.replace("¶", "\n\n"), path / "note.md")
    links = [link for each in check_document(document).formulas for link in each.links]
    return links[-1].verdict.status


@pytest.mark.parametrize("text", cases(FALSE))
def test_a_mistake_is_unchecked(text, tmp_path):
    assert last_status(text, tmp_path) == "unchecked"


@pytest.mark.parametrize("text", cases(TRUE))
def test_what_is_right_beside_it_holds(text, tmp_path):
    assert last_status(text, tmp_path) in ("tested", "proved")


@pytest.mark.parametrize(("first", "second", "holds"), [(">", "<", True), ("<", ">", False)])
def test_a_row_uses_only_its_own_condition(first, second, holds, tmp_path):
    rows = rf"x^3 \ge 0 \text{{ if }} x {first} 0 \\ x^3 \le 0 \text{{ if }} x {second} 0"
    (formula,) = check_document(read_text(f"$${rows}$$", tmp_path / "a.md")).formulas
    assert [link.verdict.status == "proved" for link in formula.links[::2]] == [holds] * 2


@pytest.mark.parametrize(("result", "status"), [("2b", "tested"), ("b", "unchecked")])
def test_a_row_may_use_the_reason_beside_it(result, status, tmp_path):
    text = rf"$$2(a + m) = 2a + {result} \quad \text{{since }} m = b^2/b$$"
    (formula,) = check_document(read_text(text, tmp_path / "a.md")).formulas
    assert [link.verdict.status for link in formula.links] == [status, "unchecked"]


def first_problem(text, path):
    return check_document(read_text(text, path)).problems[-1]


def test_one_root_of_a_quadratic_gets_no_counterexample(tmp_path):
    problem = first_problem(r"$$t^2 = 2bt + c$$ So $$t = b + \sqrt{b^2 + c}$$", tmp_path / "a.md")
    assert problem.message.startswith("it is a solution of t^{2} = 2 b t + c")


def test_a_bound_is_not_refuted_at_a_point_that_the_text_rules_out(tmp_path):
    text = r"Let $X$ be non-negative and $a > 0$. $$P(X \ge a)^2 \le E[X] / a$$"
    assert "left side is" not in first_problem(text, tmp_path / "a.md").message


def test_a_finding_points_past_the_label_of_its_formula(tmp_path):
    text = "\\begin{equation}\n\\label{a}\n  (a+b)^2 = a^2 + b^2\n\\end{equation}"
    assert first_problem(text, tmp_path / "a.tex").place[1:] == (3, 3)


def test_what_is_assumed_shows_no_symbol_of_the_gate(tmp_path):
    text = r"Let $s = \sum_i x_i$ and $t = 1 + 2 + \dots + m$. $$2st = m(m+1) \sum_i x_i$$"
    verdict = check_document(read_text(text, tmp_path / "a.md")).formulas[-1].verdict
    assert verdict.status == "tested"
    assert "its" not in " ".join(verdict.assuming)
