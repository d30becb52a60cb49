CREATE TABLE customer (id INT PRIMARY KEY, name VARCHAR(20) UNIQUE, joined DATE);
CREATE TABLE purchase (id INT PRIMARY KEY, customer INT REFERENCES customer, price DECIMAL(8, 2));
INSERT INTO customer SELECT x, 'customer ' || x, DATEADD(DAY, x * 11, DATE '2020-01-01') FROM SYSTEM_RANGE(1, 50);
INSERT INTO purchase SELECT x, MOD(x * 7, 50) + 1, MOD(x * x, 997) / 4.0 FROM SYSTEM_RANGE(1, 2000);
CREATE INDEX by_price ON purchase (price);
SET AUTOCOMMIT OFF;
DELETE FROM purchase WHERE price < 10;
ROLLBACK;
