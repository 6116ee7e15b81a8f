package corrected

import (
	"context"
	"database/sql"
)

func creditOnce(ctx context.Context, db *sql.DB, id, customer string) error {
	tx, err := db.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer func() { _ = tx.Rollback() }()

	claim, err := tx.ExecContext(ctx, `INSERT INTO claims (id) VALUES (?) ON CONFLICT (id) DO NOTHING`, id)
	if err != nil {
		return err
	}
	if n, err := claim.RowsAffected(); err != nil || n == 0 {
		return err // nil for a duplicate
	}
	_, err = tx.ExecContext(ctx, `UPDATE wallets SET credits = credits + 100 WHERE customer = ?`, customer)
	if err != nil {
		return err
	}
	return tx.Commit()
}
